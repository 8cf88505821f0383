import type { Builtin } from "../host";
import { CLASSES } from "./classes";
import { ELEMENTWISE } from "./elementwise";
import { refusing, SKIPPED, skipping, UNSUPPORTED } from "./skipped";
import { checked, type Topic } from "./topic";

export const TOPICS: readonly Topic[] = [ELEMENTWISE, CLASSES];

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map([
  ...TOPICS.flatMap(({ functions }) => Object.entries(functions)).map(
    ([name, definition]) => [name, checked(name, definition)] as const,
  ),
  ...[...SKIPPED].map((name) => [name, skipping(name)] as const),
  ...[...UNSUPPORTED].map(([name, details]) => [name, refusing(details)] as const),
]);

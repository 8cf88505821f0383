// What the mappings of TrueTime's blocks share.
import type { Json, Values } from "../../model/document";
import { counted } from "../../text/wording";
import { written } from "./fields";
import type { DroppedPort, Reading, Shape } from "./mapping";

export const SCHEDULE: DroppedPort = { dropped: "the schedule", reason: "The schedule view shows it." };

export const WAKE_UP_CALLS: DroppedPort = {
  dropped: "wake-up calls between kernels and a network",
  reason: "Blocks join a network by its number, without wires.",
};

/** For each of Tickloom's params: TrueTime's name, its default there, and its shape unless it is a number. */
export type Renaming = Readonly<Record<string, readonly [name: string, fallback: string, shape?: Shape]>>;

export function renamed(reading: Reading, renaming: Renaming): Values {
  return Object.fromEntries(
    Object.entries(renaming).map(([param, [name, fallback, shape = "number"]]) => [
      param,
      reading.param(name, fallback, shape),
    ]),
  );
}

export function has({ block }: Reading, name: string): boolean {
  return block.parameters.has(name) || (block.mask?.parameters.some((own) => own.name === name) ?? false);
}

/** The ports that are there. One that is absent takes no number. */
export function present<Port>(...ports: (Port | false)[]): Port[] {
  return ports.filter((port): port is Port => port !== false);
}

/** The name of a function, which some authors put in quotes. */
export function functionName(reading: Reading, name: string): string {
  return written(reading, name, "").replace(/^'(.*)'$/, "$1");
}

const ONE_ELEMENT = /^[-+]?[\w.]+([-+*/^][\w.]+)*$/;

/** A parameter that holds two numbers, as two params, each as near to the author's words as can be. */
export function pair(reading: Reading, name: string, fallback: string): [Json, Json] {
  const text = written(reading, name, fallback);
  const { length } = reading.numbers(text);
  if (length !== 2) reading.refuse(`Its "${name}" has ${counted(length, "number")}.`, `Give two, as in ${fallback}.`);
  const listed = /^\[(.*)\]$/.exec(text)?.[1].match(/[^\s,;]+/g) ?? [];
  const [first, second] =
    listed.length === 2 && listed.every((part) => ONE_ELEMENT.test(part))
      ? listed
      : /^[\w.]+$/.test(text)
        ? [`${text}(1)`, `${text}(2)`]
        : [`[1 0] * reshape(${text}, 2, 1)`, `[0 1] * reshape(${text}, 2, 1)`];
  return [reading.expression(first, "number"), reading.expression(second, "number")];
}

import type { Builder } from "./define";
import { text } from "./params";
import { elementwise } from "./ports";
import type { Term } from "./terms";

/** What `goto` and `from` share. Each passes its input on, and the compiler joins their hidden ports. */
export const TAGGED = {
  category: "Signals",
  keywords: ["tag", "label", "wireless connection", "jump"],
  params: { tag: text({ label: "Tag", help: "The name that joins a goto to its from blocks.", suggested: "A" }) },
  ...elementwise(),
  compute: (_: unknown, builder: Builder): Term[][] => [builder.input(0)],
} as const;

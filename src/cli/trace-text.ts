import { fullNameOf, notationOf } from "../run/debug/trace";
import type { Report } from "../run/protocol";
import { printable } from "./exit";

type Traced = NonNullable<Report["traced"]>;

export function traceLines({ models, messages }: Traced): string {
  const lines = messages.map((message) => {
    const route = `${fullNameOf(models, message.from)} → ${fullNameOf(models, message.to)}`;
    return `${`#${message.transition}`.padEnd(8)} ${notationOf(message).padEnd(18)} ${route.padEnd(32)} ${message.sentence}`.replaceAll(
      "\n",
      " ",
    );
  });
  return printable(lines.map((line) => `${line}\n`).join(""));
}

/** For the results. A tN of ∞ becomes `null` there. */
export function traceRows({ models, messages }: Traced): object[] {
  return messages.map(({ intent: _, tie, ...message }) => ({
    ...message,
    from: fullNameOf(models, message.from),
    to: fullNameOf(models, message.to),
    tie: tie?.map((model) => fullNameOf(models, model)),
  }));
}

import { phaseOf } from "../../sim/devs/clock";
import type { Message } from "../../sim/devs/hierarchical-engine";
import { AtomicModel, type Model, nameOf } from "../../sim/devs/model";
import { NEVER, type Ticks, toSeconds } from "../../sim/devs/time";
import { formatDuration, formatTime } from "../../text/quantities";

const STEP_NAMES = ["write", "sense", "kernels", "networks"];
const MOST_NAMES = 6;

const called = (model: Model | "root") => (model === "root" ? "the root" : nameOf(model) || "the model");

function listed(models: readonly Model[]): string {
  const names = models.slice(0, MOST_NAMES).map(called);
  const last = models.length > MOST_NAMES ? `${models.length - MOST_NAMES} more` : names.pop();
  return names.length === 0 ? (last ?? "") : `${names.join(", ")} and ${last}`;
}

/** Why `chosen` goes first of those that are due in one instant. */
function explainTie(chosen: AtomicModel, due: readonly AtomicModel[]): string {
  const { nextStep } = chosen;
  const rivals = due.filter((other) => other !== chosen && other.nextStep === nextStep);
  const later = due.filter((other) => other.nextStep !== nextStep);
  const bySelect = rivals.length > 0 ? ` SELECT puts it before ${listed(rivals)}.` : "";
  const step = STEP_NAMES[phaseOf(nextStep)];
  return (
    bySelect +
    (later.length > 0
      ? ` This is the ${step} step, and ${listed(later)} ${later.length > 1 ? "wait" : "waits"} for a later one.`
      : "")
  );
}

export interface Situation {
  now: Ticks;
  /** Whether this cycle has moved the clock. */
  isNewInstant: boolean;
  /** The atomic models whose tN is now. */
  due: readonly AtomicModel[];
  value: string | undefined;
}

/** A message in plain words, before it has been acted on. */
export function sentenceOf(message: Message, { now, isNewInstant, due, value }: Situation): string {
  const { from, to } = message;
  const what = value ?? "word of a change";
  switch (message.kind) {
    case "*":
      if (from === "root")
        return `The clock ${isNewInstant ? "moves to" : "stays at"} ${formatTime(toSeconds(now))}, the least tN.`;
      if (!(to instanceof AtomicModel)) return `What is due lies inside ${called(to)}.`;
      return `${called(to)} is due: ${to.describeNext() ?? "its next event"}.${explainTie(to, due)}`;
    case "y":
      return from instanceof AtomicModel
        ? `${called(from)} emits ${what} on ${message.port}.`
        : `It leaves ${called(from)} by ${message.port}.`;
    case "x":
      if (!(to instanceof AtomicModel)) return `It enters ${called(to)} by ${message.port}.`;
      return `${called(to)} gets ${what} on ${message.port}, ${formatDuration(toSeconds(now - to.lastTime))} after its last transition.`;
    case "done": {
      const next = message.time === now ? "in this instant" : `at ${formatTime(toSeconds(message.time))}`;
      if (from instanceof AtomicModel)
        return `${called(from)} ${message.time === NEVER ? "waits for an input" : `is next due ${next}`}.`;
      return message.time === NEVER
        ? `Nothing in ${called(from)} is due any more.`
        : `The next event in ${called(from)} is ${next}.`;
    }
  }
}

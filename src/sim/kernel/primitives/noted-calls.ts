import type { AtomicModel } from "../../devs/model";
import { type CauseId, NO_CAUSE } from "../../devs/outbox";
import type { Kernel, Stamp } from "../api";
import type { Scheduler } from "../scheduler";

const NOTED = [
  "analogIn",
  "analogOut",
  "sendMsg",
  "ultrasoundPing",
  "post",
  "tryPost",
  "createJob",
  "createTimer",
  "createPeriodicTimer",
  "stamp",
  "reached",
] as const satisfies (keyof Kernel)[];

export type NotedPrimitive = (typeof NOTED)[number];

function argumentOf(primitive: NotedPrimitive, first: unknown): string {
  if (primitive === "reached") return (first as Stamp).name;
  return typeof first === "string" || typeof first === "number" ? String(first) : "";
}

/**
 * In a run that records causes: the primitives, with those that begin a chain or pass it on noting when and on which
 * line they are called. Reading the stack is slow, so any other run gets them as they are.
 */
export function withNotedCalls(owner: AtomicModel, { context, calls, roster }: Scheduler, primitives: Kernel): Kernel {
  const { causes } = context;
  if (!causes.isRecording) return primitives;
  causes.introduce(owner, (subject) => {
    const activity = roster.activities[subject];
    return { name: roster.recordedName(activity), job: activity.job?.id ?? NO_CAUSE };
  });

  let lastSample = { cause: NO_CAUSE, time: -1 };
  /** Of the inputs that a job reads in one instant, a chain tells only the first. */
  function isFurtherSample(cause: CauseId): boolean {
    const previous = lastSample;
    lastSample = { cause, time: context.clock.now };
    return previous.cause === cause && previous.time === lastSample.time;
  }

  const noting = NOTED.map((primitive) => {
    const call = (...args: unknown[]) => {
      const { cause } = calls;
      const result = (primitives[primitive] as (...args: unknown[]) => unknown)(...args);
      // A refused `tryPost` passes nothing on.
      if (result === false || !causes.isRecording) return result;
      if (primitive === "analogIn" && isFurtherSample(cause)) return result;
      const code = context.locate(new Error());
      causes.noteCall(owner, { cause, primitive, argument: argumentOf(primitive, args[0]), code });
      return result;
    };
    return [primitive, call] as const;
  });
  return { ...primitives, ...Object.fromEntries(noting) };
}

import { isMatlabFile } from "../model/matlab-values";
import { ModelError, problem, type Problem } from "../model/problem";
import { faultOf, inMatlabWords, isMatlabError } from "../script/matlab/faults";
import { locate } from "../script/modules";
import type { Clock } from "../sim/devs/clock";
import { SimulationError } from "../sim/devs/error";
import type { AtomicModel } from "../sim/devs/model";
import { toSeconds } from "../sim/devs/time";
import { describeValue } from "../text/wording";

function explain(thrown: unknown): Pick<Problem, "cause" | "cure" | "file" | "line"> {
  if (isMatlabError(thrown)) return faultOf(thrown);
  if (thrown instanceof SimulationError) return { cause: thrown.message, cure: thrown.cure };
  if (!(thrown instanceof Error)) {
    return {
      cause: `The code throws ${typeof thrown === "string" ? `"${thrown}"` : describeValue(thrown)}.`,
      cure: "Throw a new Error to see its line.",
    };
  }
  // Sucrase renames what a file imports, and a message should have the user's own name.
  const message = thrown.message.replace(/\b_\w+\.(\w+)\.call is not a function/, "$1 is not a function");
  return { cause: `${thrown.name}: ${message}${/[.!?]$/.test(message) ? "" : "."}` };
}

/** Turns whatever ended a run into a problem with the block, the task, the user's line and the time. */
export function describeFailure(thrown: unknown, clock: Clock): Problem {
  const { active } = clock;
  if (thrown instanceof ModelError) return { ...thrown.problems[0], path: active?.path ?? [] };
  const { task, file, origin } = active?.whereabouts() ?? {};
  const fault = thrown instanceof SimulationError ? thrown : undefined;
  const line = thrown instanceof Error ? locate(fault?.origin ?? thrown) : undefined;
  const creation = line ? undefined : origin && locate(origin);
  const { cause, cure = "", ...place } = explain(thrown);
  const worded = isMatlabFile(file) ? inMatlabWords : String;
  return problem({
    path: fault?.path ?? active?.path ?? [],
    ...(fault?.loop && { loop: fault.loop }),
    task,
    file,
    ...(line ?? creation),
    ...place,
    time: toSeconds(fault?.time ?? clock.now),
    cause: worded(cause),
    cure: `${worded(cure)}${creation ? " (The line is where the task is created.)" : ""}`.trim() || undefined,
  });
}

/** The warnings that the models have at the end of a run. */
export function closingRemarks(atomics: readonly AtomicModel[]): Problem[] {
  return atomics.flatMap((atomic) =>
    atomic.remarks().map(({ origin, time, ...words }) =>
      problem({
        severity: "warning",
        path: atomic.path,
        ...words,
        ...(origin && locate(origin)),
        time: toSeconds(time),
      }),
    ),
  );
}

import { type Ticks, toSeconds, toTicks } from "../../sim/devs/time";
import type { ProcessorInfo } from "../../sim/ports/records";
import type { JobTable } from "./job-table";

/** The worst response time by analysis, which is infinite in an overload, or else why there is none. */
export type Bound = { seconds: number; reason?: undefined } | { seconds?: undefined; reason: string };

interface Demand {
  cost: Ticks;
  /** Infinite if it has arrived only once. */
  period: Ticks;
}

/** A busy period that takes more steps than this to work through has no practical end. */
const MOST_STEPS = 100_000;

function work({ cost, period }: Demand, window: Ticks): Ticks {
  return cost * Math.max(1, Math.ceil(window / period));
}

/** Joseph and Pandya's recurrence, over every job of the busy period as Lehoczky showed. Undefined if that is too long. */
export function worstResponse(own: Demand, others: readonly Demand[]): Ticks | undefined {
  const load = [own, ...others].reduce((sum, { cost, period }) => sum + (cost && cost / period), 0);
  if (load > 1 + 1e-9) return Infinity;
  let [worst, finish, steps] = [0, 0, 0];
  for (let jobs = 1; ; jobs++) {
    // A job that takes no time is still not run before an arrival in its last instant.
    const demand = (window: Ticks) =>
      others.reduce((sum, other) => sum + work(other, window + Number(own.cost === 0)), jobs * own.cost);
    for (let next = demand(finish); next > finish; next = demand(finish)) {
      if ((steps += 1) > MOST_STEPS) return undefined;
      finish = next;
    }
    worst = Math.max(worst, jobs === 1 ? finish : finish - (jobs - 1) * own.period);
    if (finish <= jobs * own.period || own.cost === 0) return worst;
  }
}

function kernelObjection(processor: ProcessorInfo, tasks: ReadonlyMap<string, JobTable>): string | undefined {
  if (!processor.isFixed) return "it needs fixed priorities";
  if (processor.hasOverhead) return "context switches take time";
  if (!processor.isWhole) return "some tasks are left out of the schedule";
  for (const [name, { irregularity }] of tasks) if (irregularity) return `"${name}" ${irregularity}`;
  return undefined;
}

function demandOf({ longestExecution, shortestGap }: JobTable): Demand {
  return { cost: toTicks(longestExecution), period: toTicks(shortestGap) };
}

/** Equals count too, since either may come first. */
function canDelay(other: JobTable, own: JobTable): boolean {
  const [theirs, ours] = [other.standing, own.standing];
  if (!theirs || !ours || other.coreAt(Infinity) !== own.coreAt(Infinity)) return false;
  return theirs.isHandler === ours.isHandler ? theirs.key <= ours.key : theirs.isHandler;
}

/**
 * The bound for one of a kernel's tasks. Each task's cost is its longest execution in the run and its period the
 * shortest time between two arrivals, so the bound holds for any phasing of such jobs.
 */
export function responseBound(own: JobTable, tasks: ReadonlyMap<string, JobTable>, processor: ProcessorInfo): Bound {
  const reason = kernelObjection(processor, tasks);
  if (reason) return { reason };
  if (own.count === 0) return { reason: "it has had no job" };
  if (own.killed.size > 0) return { reason: "some of its jobs were killed, so their cost is not known" };
  const rivals = [...tasks].filter(([, other]) => canDelay(other, own));
  for (const [name, { obstruction, ends }] of rivals) {
    if (obstruction) return { reason: `"${name}" ${obstruction}` };
    if (ends.length === 0) return { reason: `no job of "${name}" has ended` };
  }
  const others = rivals.flatMap(([, other]) => (other === own ? [] : demandOf(other)));
  const ticks = worstResponse(demandOf(own), others);
  return ticks === undefined
    ? { reason: "the busy period is too long to work through" }
    : { seconds: toSeconds(ticks) };
}

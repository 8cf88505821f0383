import { isSamePath } from "../../model/paths";
import { type AtomicModel, nameOf } from "../../sim/devs/model";
import { NEVER, type Ticks, toTicks } from "../../sim/devs/time";
import { KernelModel } from "../../sim/kernel/kernel";
import { NetworkModel } from "../../sim/network/network";
import { CrossingSearch } from "../../sim/ports/crossing";
import { formatNumber } from "../../text/quantities";
import type { Simulation } from "../simulation";
import type { Breakpoint, Hit } from "./breakpoints";

export type Finding = Omit<Hit, "breakpoint">;

/** Watches for one breakpoint from outside the run, so it changes nothing. */
export interface Lookout {
  /** Asked when an instant has settled: what comes up to `until`, which is before the next cycle. `since` is the last pause at a time. */
  between?(since: Ticks, until: Ticks): (Finding & { time: Ticks }) | undefined;
  afterCycle?(): Finding | undefined;
}

type Of<Kind> = Extract<Breakpoint, { kind: Kind }>;

function atomicsIn({ atomics }: Simulation, path: readonly string[]): AtomicModel[] {
  return atomics.filter((atomic) => isSamePath(atomic.path.slice(0, path.length), path));
}

function forBlock(simulation: Simulation, { path }: Of<"block">): Lookout {
  const atomics = atomicsIn(simulation, path);
  let seen = simulation.clock.transitions;
  return {
    afterCycle() {
      const fired = atomics.find((atomic) => atomic.lastTransition > seen);
      seen = simulation.clock.transitions;
      return fired && { text: `${nameOf(fired)} has made a transition`, path: fired.path };
    },
  };
}

function forDeadline(simulation: Simulation, { path, task }: Of<"deadline">): Lookout {
  const kernels = atomicsIn(simulation, path).filter((atomic) => atomic instanceof KernelModel);
  const known = new Map<KernelModel, { asOf: number; next: ReturnType<KernelModel["nextDeadline"]> }>();
  return {
    between(since, until) {
      let found: (Finding & { time: Ticks }) | undefined;
      for (const kernel of kernels) {
        let entry = known.get(kernel);
        if (entry?.asOf !== kernel.lastTransition || (entry.next && entry.next.time <= since)) {
          known.set(kernel, (entry = { asOf: kernel.lastTransition, next: kernel.nextDeadline(since, task) }));
        }
        const { next } = entry;
        if (!next || next.time > Math.min(until, found?.time ?? NEVER)) continue;
        found = {
          time: next.time,
          text: `${next.task} on ${nameOf(kernel)} misses its deadline`,
          path: kernel.path,
          row: next.task,
        };
      }
      return found;
    },
  };
}

function forLoss(simulation: Simulation, { path, node }: Of<"loss">): Lookout {
  const networks = atomicsIn(simulation, path).filter((atomic) => atomic instanceof NetworkModel);
  for (const network of networks) network.watchLosses();
  return {
    afterCycle() {
      const losses = networks.flatMap((network) => network.watchLosses().map((loss) => ({ ...loss, network })));
      const loss = losses.find(({ sender }) => sender === (node ?? sender));
      if (!loss) return undefined;
      const text = `A frame from node ${loss.sender} to node ${loss.receiver} on ${nameOf(loss.network)} is lost: ${loss.fate}`;
      return { text, path: loss.network.path, row: `node${loss.sender}` };
    },
  };
}

function forSignal(simulation: Simulation, { path, column, level }: Of<"signal">): Lookout {
  const probe = simulation.probeOf(path);
  if (!probe || column >= probe.columns.length) return {};
  const values = new Float64Array(probe.columns.length);
  function excessAt(time: Ticks): number {
    probe?.read(time, values);
    return values[column] - level;
  }
  let isAbove: boolean | undefined;
  let toldAt: Ticks = NaN;
  const search = new CrossingSearch(
    (time, excess) => (excess[0] = excessAt(time)),
    1,
    (_, excess) => excess >= 0 !== isAbove,
    probe.spacing,
  );
  return {
    between(since, until) {
      const from = Math.max(simulation.clock.now, since);
      const startsAbove = excessAt(from) >= 0;
      // What it had crossed by the last pause has been told.
      if (isAbove === undefined || toldAt !== since) [isAbove, toldAt] = [startsAbove, since];
      const isSmooth = !probe.columns[column].held && until > from && until < NEVER;
      const time = startsAbove !== isAbove ? from : isSmooth ? search.first(from, until) : NEVER;
      if (time === NEVER) return undefined;
      const text = `${probe.columns[column].label} at ${path.join("/")} ${isAbove ? "falls below" : "reaches"} ${formatNumber(level)}`;
      return { time, text, path };
    },
  };
}

export function lookoutFor(simulation: Simulation, breakpoint: Breakpoint): Lookout {
  switch (breakpoint.kind) {
    case "time": {
      const time = toTicks(breakpoint.time);
      return {
        between: (since, until) => (time > since && time <= until ? { time, text: "The time is reached" } : undefined),
      };
    }
    case "block":
      return forBlock(simulation, breakpoint);
    case "deadline":
      return forDeadline(simulation, breakpoint);
    case "loss":
      return forLoss(simulation, breakpoint);
    case "signal":
      return forSignal(simulation, breakpoint);
    case "line": {
      const { lines } = simulation.context;
      const { file, line } = breakpoint;
      return {
        afterCycle() {
          if (lines?.hit?.file !== file || lines.hit.line !== line) return undefined;
          lines.hit = undefined;
          return { text: `The code has passed ${file}:${line}`, path: simulation.clock.active?.path };
        },
      };
    }
  }
}

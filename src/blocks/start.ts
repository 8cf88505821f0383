import { Phase } from "../sim/devs/clock";
import { Reactor } from "../sim/discrete/reactor";
import type { Builder } from "./define";
import type { State, Term } from "./terms";

/**
 * Starts the state at the value that a signal has at time 0, before any code reads it. Returns a stepwise signal that
 * changes when the state is set.
 */
export function startAt(builder: Builder, state: State, value: Term, [lower, upper] = [-Infinity, Infinity]): Term {
  return builder.companion({
    role: "start",
    create(site) {
      const [{ read }, values, { solution, first }] = [site.follow([value]), new Float64Array(1), site.slotOf(state)];
      let start = state.initial;
      return new Reactor(site.identity, site.context, site.held, {
        phase: () => Phase.Write,
        react(now, settings) {
          if (now > 0) return settings;
          read(now, values);
          const before = start;
          start = Math.min(Math.max(values[0], lower), upper);
          return Object.is(start, before) ? settings : settings + 1;
        },
        effect: (now) => solution.overwrite(now, first, [start]),
      });
    },
  })[0];
}

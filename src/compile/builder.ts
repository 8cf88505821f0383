import type { Builder, Companion } from "../blocks/define";
import type { Scene } from "../blocks/scene";
import { captured, constant, formula, type Pending, type State, type Term } from "../blocks/terms";
import { LevelWatcher } from "../sim/continuous/level-watcher";
import { type Output, type Part, withItem } from "./netlist";
import { termsAt, termsOf } from "./signals";
import { widthOf } from "./widths";

function addCompanion(part: Part, companion: Companion): Term[] {
  const { width = 1 } = companion;
  const output: Output = {
    name: "out",
    kind: "held",
    part,
    index: 0,
    targets: [],
    carriesEvents: false,
    width,
    terms: undefined,
    companion,
  };
  part.companions = withItem(part.companions, output);
  return termsOf(output);
}

/** What a block states its equations with. The terms that are yet to be settled are added to `pending`. */
export function builderFor(part: Part, scene: Scene, pending: Pending[]): Builder {
  function defer(subject: Term, args: Term[], settle: Pending["settle"]): Pending {
    const term: Pending = { kind: "pending", args, subject, settle, isSmooth: false };
    pending.push(term);
    return term;
  }
  return {
    input: (port, width) => termsAt(part.inputs[port], width),
    outputWidths: part.outputs.map(({ width }) => width),
    path: part.path,
    scene,
    firstParams: part.params,
    isWired: (port) => widthOf(part.inputs[port]) > 0,
    state(initial, governor) {
      const state: State = { kind: "state", initial, rate: constant(0), governor, args: [], isSmooth: true };
      part.states = withItem(part.states, state);
      return state;
    },
    branch: (...args) => ({ kind: "branch", path: part.path, args, isSmooth: false }),
    level(term, levels) {
      const direct = formula`${captured(levels)}(${term})`;
      const watcher: Companion = {
        role: "watcher",
        create: (site) => new LevelWatcher(site.identity, site.context, site.held, site.follow([term]), levels),
      };
      return defer(term, [direct], (isSmooth) => (isSmooth ? addCompanion(part, watcher)[0] : direct));
    },
    asSmoothAs: (subject, make) => defer(subject, [], make),
    companion: (companion) => addCompanion(part, companion),
  };
}

import type { Scene } from "../blocks/scene";
import type { Term } from "../blocks/terms";
import { HeldSignal } from "../sim/ports/signal";
import { builderFor } from "./builder";
import type { Part } from "./netlist";
import type { ParamValues } from "./read-params";
import { type Shape, shapeOf } from "./shape";

/** The equations of a block that follows tuning. Generated code reads their numbers from `signal`, not from its text. */
export interface TunableEquations {
  readonly built: Shape;
  readonly signal: HeldSignal;
  /** What the block states with other params. It changes nothing. */
  restate(params: ParamValues): Shape;
}

function shapeOfPart({ states, companions }: Part, outputs: readonly Term[][]): Shape {
  return shapeOf(outputs, states, (output) => companions.some((own) => own === output));
}

/** Must come straight after the block has stated `outputs`. */
export function makeTunable(part: Part, outputs: readonly Term[][], scene: Scene): TunableEquations {
  const built = shapeOfPart(part, outputs);
  const signal = new HeldSignal(built.numbers.length);
  built.numbers.forEach((number, element) => {
    signal.values[element] = number.value;
    number.tuned = { signal, element };
  });
  return {
    built,
    signal,
    restate(params) {
      const trial: Part = { ...part, states: [], companions: [] };
      return shapeOfPart(trial, part.definition.compute?.(params, builderFor(trial, scene, [])) ?? []);
    },
  };
}

// One attempt of the Dormand–Prince pair, as generated code. Over arrays and a size that it knows, the JavaScript engine
// drops the checks that otherwise take most of the time. Both forms do the same arithmetic, so they give the same bits.
import type { Code, Tolerances } from "./equations";
import type { Derivatives } from "./method";

/** The stages after the first: each one's share of the step, and the weights of the slopes before it. */
const STAGES = [
  { node: 1 / 5, weights: [1 / 5] },
  { node: 3 / 10, weights: [3 / 40, 9 / 40] },
  { node: 4 / 5, weights: [44 / 45, -56 / 15, 32 / 9] },
  { node: 8 / 9, weights: [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729] },
  { node: 1, weights: [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656] },
  { node: 1, weights: [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84] },
];
const ERROR_WEIGHTS = [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40];

/** An attempt reads `start` and `k1`, and fills the others. */
export type Vectors = Record<"start" | "trial" | "end" | "errors" | `k${1 | 2 | 3 | 4 | 5 | 6 | 7}`, Float64Array>;

/** An attempt reads the first two and writes the others. As arguments and results, each would be allocated. */
export class StepFigures {
  from = NaN;
  length = NaN;
  /** The largest error, as a share of what the tolerances allow. Not finite if that needs a closer look. */
  share = NaN;
  stiffness = NaN;
}

/** What the generated code returns. */
export interface Routines {
  attempt(): void;
  /** Makes the end the start. The last stage is the next step's first. */
  advance(): void;
}

export interface Workspace {
  vectors: Vectors;
  step: StepFigures;
  tolerances: Tolerances;
}

/** How one state's element of a vector is spelled. */
type Element = (vector: string) => string;

const stateOf = (stage: number) => (stage === STAGES.length - 1 ? "end" : "trial");
const slopeOf = (stage: number) => `k${stage + 2}`;

function change(weights: readonly number[], element: Element): string {
  const products = weights.flatMap((weight, index) => (weight === 0 ? [] : `${weight} * ${element(`k${index + 1}`)}`));
  return `h * (${products.join(" + ")})`;
}

const moveTo = (stage: number, element: Element) =>
  `${element(stateOf(stage))} = ${element("start")} + ${change(STAGES[stage].weights, element)};`;

/** The last two stages are at one time, so their difference shows the fastest mode (Hairer and Wanner, IV.2). */
const estimate = (element: Element) => `{
  const error = (${element("errors")} = Math.abs(${change(ERROR_WEIGHTS, element)}));
  const size = Math.max(Math.abs(${element("start")}), Math.abs(${element("end")}));
  share = Math.max(share, error / (absolute + relative * size));
  const rateGap = ${element("k7")} - ${element("k6")}, stateGap = ${element("end")} - ${element("trial")};
  rateGaps += rateGap * rateGap;
  stateGaps += stateGap * stateGap;
}`;

const loop = (size: number, statement: (element: Element) => string) =>
  `for (let i = 0; i < ${size}; i++) { ${statement((vector) => `${vector}[i]`)} }`;

/** For a few elements, a loop is quicker than the call. */
const copy = (size: number, from: string, to: string) =>
  size > 16 ? `${to}.set(${from});` : loop(size, (element) => `${element(to)} = ${element(from)};`);

/** A state that is not finite makes the gaps so, and then the share. */
const routines = (size: number, attempt: readonly string[]) => `return {
  attempt() {
    const from = step.from, h = step.length;
    let share = 0, rateGaps = 0, stateGaps = 0;
    ${attempt.join("\n")}
    step.share = share + 0 * stateGaps;
    step.stiffness = stateGaps > 0 ? h * Math.sqrt(rateGaps / stateGaps) : 0;
  },
  advance() {
    ${copy(size, "end", "start")}
    ${copy(size, "k7", "k1")}
  },
};`;

/** Loops over the states, and calls the derivatives. All systems of one size share this text. */
export function loopedCode({ vectors, step, tolerances }: Workspace, derivatives: Derivatives): Code {
  const size = vectors.start.length;
  const stages = STAGES.flatMap(({ node }, stage) => [
    loop(size, (element) => moveTo(stage, element)),
    `derivatives(from + h * ${node}, ${stateOf(stage)}, ${slopeOf(stage)});`,
  ]);
  return {
    text: routines(size, [...stages, loop(size, estimate)]),
    objects: { ...vectors, ...tolerances, step, derivatives },
  };
}

/** Keeps every element in a variable, and has a copy of the derivatives in each stage. */
export function unrolledCode({ vectors, step, tolerances }: Workspace, derivatives: Code): Code {
  const each = (statement: (element: Element, index: number) => string) =>
    Array.from(vectors.start, (_, index) => statement((vector) => `${vector}_${index}`, index)).join("\n");
  const given = ["start", "k1"];
  const computed = Object.keys(vectors).filter((vector) => !given.includes(vector));
  const results = computed.filter((vector) => vector !== "trial" && vector !== "k2");
  const stages = STAGES.flatMap(({ node }, stage) => [
    each((element) => moveTo(stage, element)),
    `{ const t = from + h * ${node};`,
    each((element, index) => `const x${index} = ${element(stateOf(stage))}; let rate${index};`),
    derivatives.text,
    each((element, index) => `${element(slopeOf(stage))} = rate${index};`),
    "}",
  ]);
  const attempt = [
    ...given.map((vector) => each((element, index) => `const ${element(vector)} = ${vector}[${index}];`)),
    each((element) => `let ${computed.map(element).join(", ")};`),
    ...stages,
    each(estimate),
    ...results.map((vector) => each((element, index) => `${vector}[${index}] = ${element(vector)};`)),
  ];
  return {
    text: routines(vectors.start.length, attempt),
    objects: { ...vectors, ...tolerances, step, ...derivatives.objects },
  };
}

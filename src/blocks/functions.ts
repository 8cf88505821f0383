import { absolute, type Switches } from "./switching";
import { formula, type Term } from "./terms";

type Unary = (builder: Switches, u: Term) => Term;
type Binary = (builder: Switches, a: Term, b: Term) => Term;

// prettier-ignore
const SMOOTH = ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log", "log2", "log10", "sqrt", "cbrt"] as const;

const roundAway = (x: number) => Math.sign(x) * Math.round(Math.abs(x));
const floorOf = (builder: Switches, u: Term) => builder.level(u, Math.floor);

/** The functions of one signal, by the names that expressions have for them. */
export const UNARY: ReadonlyMap<string, Unary> = new Map<string, Unary>([
  ...SMOOTH.map((name): [string, Unary] => [name, (_, u) => formula([`Math.${name}(`, ")"], u)]),
  ["ln", (_, u) => formula`Math.log(${u})`],
  ["square", (_, u) => formula`${u} * ${u}`],
  ["reciprocal", (_, u) => formula`1 / ${u}`],
  ["abs", absolute],
  ["sign", (builder, u) => builder.level(u, Math.sign)],
  ["floor", floorOf],
  ["ceil", (builder, u) => builder.level(u, Math.ceil)],
  ["trunc", (builder, u) => builder.level(u, Math.trunc)],
  ["round", (builder, u) => builder.level(u, roundAway)],
]);

export const BINARY: ReadonlyMap<string, Binary> = new Map<string, Binary>([
  ["pow", (_, a, b) => formula`Math.pow(${a}, ${b})`],
  ["hypot", (_, a, b) => formula`Math.hypot(${a}, ${b})`],
  // It jumps by a whole turn where y changes sign with x below 0.
  [
    "atan2",
    (builder, y, x) => {
      const angle = formula`Math.atan2(${y}, ${x})`;
      const [above, below] = [
        formula`${angle} + ${2 * Math.PI} * (${angle} < -2)`,
        formula`${angle} - ${2 * Math.PI} * (${angle} > 2)`,
      ];
      return builder.branch(x, angle, builder.branch(y, above, below));
    },
  ],
  ["mod", (builder, a, b) => formula`${a} - ${b} * ${floorOf(builder, formula`${a} / ${b}`)}`],
  ["rem", (builder, a, b) => formula`${a} - ${b} * ${builder.level(formula`${a} / ${b}`, Math.trunc)}`],
]);

import type { Complex } from "../../control/eigenvalues";
import { applied, dot } from "../../control/matrix";
import { textOf } from "../runtime/strings";
import { EMPTY, type Matrix, type Value } from "../values";
import { countOf, fault, isGiven, isText, numeric, option, pairs, scalar, text, whole, wrong } from "./arguments";
import { complexAt, ofComplex, ofRows, plain, rowOf, rowsOf } from "./arrays";
import { blocks, eye, minus, plus, times, transpose, under } from "./block-matrices";
import { divide, magnitude, subtract } from "./complex";
import { finiteRows } from "./factorisations";
import {
  added,
  checkedStateSpace,
  coefficients,
  combined,
  formOf,
  type Kind,
  LinearSystem,
  multiplied,
  systemOf,
} from "./linear-system";
import { complexColumn, evaluated, derivative } from "./polynomials";
import { c2d, d2c, pade } from "./sampling";
import {
  channel,
  type Form,
  fromRoots,
  gain,
  gainOf,
  isTransfer,
  loopOf,
  negated,
  polesOf,
  portsOf,
  type StateSpace,
  stateSpaceOf,
  sumOf,
  type Transfer,
  transferOf,
  zerosOf,
} from "./system-forms";
import { type Definition, eachOf, MANY, type Topic } from "./topic";

function bare(kind: Kind, count: number, args: readonly Value[], variable?: Value): LinearSystem {
  const [first] = args;
  if (args.length === 1 && first instanceof LinearSystem) return first.withForm(first.form, kind);
  if (isText(first) && args.length <= 2 && kind !== "ss") {
    const isContinuous = option(first, ["s", "z"]) === "s";
    return new LinearSystem(kind, { num: [1, 0], den: [1] }, scalar(args[1] ?? (isContinuous ? 0 : -1)));
  }
  if (args.length === 1) return new LinearSystem(kind, gain(numeric(ofRows(finiteRows(first)))));
  if (args.length !== count && args.length !== count + 1)
    throw fault(
      `there are ${args.length} arguments before the options.`,
      `Give ${count}, and then perhaps a sample time.`,
    );
  const unstated = /^[zq]/.test(textOf(variable) ?? "") ? -1 : 0;
  const period = args.length === count ? unstated : countOf(args[count]) === 0 ? -1 : scalar(args[count]);
  return new LinearSystem(kind, formOf(kind, args.slice(0, count), variable), period);
}

function making(kind: Kind, count: number): Definition {
  const run = (args: readonly Value[]) => {
    const named = args.findIndex((arg, at) => at > 0 && isText(arg));
    const options = pairs(named < 0 ? [] : args.slice(named));
    const variable = options.find(([name]) => text(name).toLowerCase() === "variable")?.[1];
    const system = bare(kind, count, named < 0 ? args : args.slice(0, named), variable);
    return options.reduce((before, [name, value]) => before.withField(text(name), value), system);
  };
  return [1, MANY, run];
}

function reading(kind: Kind, results: number): Definition {
  const run = ([value, flag]: readonly Value[]) => {
    if (flag !== undefined) option(flag, ["v"]);
    return [...systemOf(value).data(kind, flag === undefined), systemOf(value).period];
  };
  return [1, 2, run, results];
}

function pid(args: readonly Value[]): Value {
  const [Kp, Ki = 0, Kd = 0, Tf = 0, h = 0] = args.map(scalar);
  // In discrete time, s is the forward difference.
  const s = h === 0 ? [1, 0] : [1 / h, -1 / h];
  const terms: Transfer[] = [
    { num: [Ki], den: s },
    { num: s.map((a) => Kd * a), den: [Tf * s[0], Tf * s[1] + 1] },
  ];
  const form = terms.filter(({ num }) => num[0] !== 0).reduce<Form>(sumOf, { num: [Kp], den: [1] });
  return new LinearSystem("tf", form, h, 0, new Map(Object.entries({ kp: Kp, ki: Ki, kd: Kd, tf: Tf })));
}

function feedback([forward, back, sign = -1]: readonly Value[]): Value {
  if (Math.abs(scalar(sign)) !== 1) throw wrong(sign, "1 or -1");
  return combined(
    [forward, back],
    (a, b) => loopOf(a, scalar(sign) < 0 ? b : negated(b)),
    (other) => eye(portsOf(other)[0]),
  );
}

function cancelled(form: Transfer, tolerance: number): Transfer {
  const poles = [...polesOf(form)];
  const zeros = zerosOf(form).filter((zero) => {
    const at = poles.findIndex(
      (pole) => magnitude(subtract(pole, zero)) <= tolerance * Math.max(magnitude(zero), 1e-4),
    );
    if (at >= 0) poles.splice(at, 1);
    return at < 0;
  });
  // Rounding may have made a complex pair of a repeated root, of which one is left.
  const tidy = (roots: Complex[]) =>
    roots.map(([re, im]): Complex => [re, Math.abs(im) <= tolerance * Math.abs(re) ? 0 : im]);
  return fromRoots(tidy(zeros), tidy(poles), gainOf(form));
}

/** The part that the inputs reach, in an orthonormal basis of B, A B, … */
function reachable(system: StateSpace, tolerance: number): StateSpace {
  const { A, B, C, D } = system;
  const [rows, basis] = [rowsOf(A), [] as number[][]];
  const pending = rowsOf(transpose(B));
  for (let next = pending.shift(); next && basis.length < A.rows; next = pending.shift()) {
    const rest = [...basis, ...basis].reduce((left, unit) => {
      const share = dot(left, unit);
      return left.map((entry, at) => entry - share * unit[at]);
    }, next);
    const length = Math.sqrt(dot(rest, rest));
    if (!(length > tolerance * Math.sqrt(dot(next, next)))) continue;
    basis.push(rest.map((entry) => entry / length));
    pending.push(applied(rows, basis[basis.length - 1]));
  }
  if (basis.length === A.rows) return system;
  const T = numeric(ofRows(basis, A.rows));
  return { A: times(T, A, transpose(T)), B: times(T, B), C: times(C, transpose(T)), D };
}

const dual = ({ A, B, C, D }: StateSpace): StateSpace => ({
  A: transpose(A),
  B: transpose(C),
  C: transpose(B),
  D: transpose(D),
});

function minreal([value, given]: readonly Value[]): Value {
  const system = systemOf(value);
  const { form } = system;
  // A double root is only found to the square root of the precision.
  if (isTransfer(form)) return system.withForm(cancelled(form, isGiven(given) ? scalar(given) : 1e-7));
  const tolerance = isGiven(given) ? scalar(given) : 1e-10;
  return system.withForm(dual(reachable(dual(reachable(form, tolerance)), tolerance)));
}

/** The limit, where a pole and a zero cancel at the point. */
function transferAt({ num, den }: Transfer, point: Complex): Complex {
  const [top, bottom] = [num, den].map((p): Complex => {
    const value = evaluated(p, point);
    return magnitude(value) <= 4 * Number.EPSILON * evaluated(p.map(Math.abs), [magnitude(point), 0])[0]
      ? [0, 0]
      : value;
  });
  return magnitude(top) + magnitude(bottom) === 0 && den.length > 1
    ? transferAt({ num: derivative(num), den: derivative(den) }, point)
    : divide(top, bottom);
}

function responseAt({ form }: LinearSystem, point: Complex): Value {
  if (isTransfer(form)) return ofComplex(1, 1, [transferAt(form, point)]);
  const { A, B, C, D } = form;
  if (polesOf(form).every((pole) => magnitude(subtract(pole, point)) > 1e-9))
    return plain(plus(D, times(C, under(minus(times(ofComplex(1, 1, [point]), eye(A.rows)), A), B))));
  const entry = (at: number) => transferAt(transferOf(channel(form, at % D.rows, Math.floor(at / D.rows))), point);
  return ofComplex(
    D.rows,
    D.columns,
    Array.from(D.real, (_, at) => entry(at)),
  );
}

function evalfr([value, point]: readonly Value[]): Value {
  if (countOf(point) !== 1) throw wrong(point, "one number");
  return responseAt(systemOf(value).absorbed(), complexAt(numeric(point), 0));
}

function krylov(A: Matrix, B: Matrix): Matrix {
  const powers = [B];
  while (powers.length < A.rows) powers.push(times(A, powers[powers.length - 1]));
  return blocks(powers);
}

/** From a system, or from A and one more matrix. */
function pairOf(args: readonly Value[], isDual: boolean): [Matrix, Matrix] {
  const turned = (matrix: Value) => (isDual ? transpose(matrix) : matrix);
  const system = args.length === 1 ? stateSpaceOf(systemOf(args[0]).form) : undefined;
  const { A, B } = system ? (isDual ? dual(system) : system) : checkedStateSpace([...args.map(turned), EMPTY, 0]);
  return [A, B];
}

function ss2tf(args: readonly Value[]): Value[] {
  const system = checkedStateSpace(args.slice(0, 4));
  if (args.length === 4 && system.B.columns > 1)
    throw fault("the system has several inputs.", "Give the number of one, last.");
  const input = whole(args[4] ?? 1, 1, system.B.columns) - 1;
  const rows = Array.from({ length: system.C.rows }, (_, output) => transferOf(channel(system, output, input)).num);
  return [ofRows(rows), rowOf(fromRoots([], polesOf(system), 1).den)];
}

function tf2ss([num, den]: readonly Value[]): Value[] {
  const rows = finiteRows(num).map((row) =>
    stateSpaceOf(new LinearSystem("tf", { num: row, den: coefficients(den) }).form),
  );
  if (rows.length === 0) throw wrong(num, "a numerator");
  return [rows[0].A, rows[0].B, blocks(...rows.map(({ C }) => [C])), blocks(...rows.map(({ D }) => [D]))].map(plain);
}

const converting = (from: Kind, count: number, to: Kind, results: number): Definition => [
  count,
  count,
  (args) => new LinearSystem(from, formOf(from, args)).data(to, false),
  results,
];

const isStable = ({ form, period }: LinearSystem): boolean =>
  polesOf(form).every((pole) => (period === 0 ? pole[0] < 0 : magnitude(pole) < 1));

export const SYSTEMS: Topic = {
  title: "Linear systems",
  note: [
    "Systems take `+ - * / \\ ^`, `inv`, `[ ]`, `sys(i, j)`, `exp(-L * s)` and fields such as `A`, `num`, `Ts` and `InputDelay`.",
    "A `tf` or `zpk` has one input and one output, and `pid` gives a `tf`. `ss` of either is the form of `tf2ss`, without MATLAB's scaling of the states.",
    "`c2d` knows `'zoh'`, `'foh'`, `'tustin'`, `'prewarp'` and `'matched'`, and `d2c` knows `'zoh'` and `'tustin'`.",
  ].join("\n"),
  functions: {
    ss: making("ss", 4),
    tf: making("tf", 2),
    zpk: making("zpk", 3),
    filt: [2, 3, (args, wanted, session) => making("tf", 2)[2]([...args, "Variable", "z^-1"], wanted, session)],
    pid: [1, 5, pid],
    ssdata: reading("ss", 5),
    tfdata: reading("tf", 3),
    zpkdata: reading("zpk", 4),
    ss2tf: [4, 5, ss2tf, 2],
    tf2ss: [2, 2, tf2ss, 4],
    tf2zp: converting("tf", 2, "zpk", 3),
    zp2tf: converting("zpk", 3, "tf", 2),
    zp2ss: converting("zpk", 3, "ss", 4),
    ss2zp: converting("ss", 4, "zpk", 3),
    c2d: [2, 4, c2d, 2],
    d2c: [1, 2, d2c],
    pade: [1, 2, pade, 2],
    absorbDelay: [1, 1, ([system]) => systemOf(system).absorbed()],
    feedback: [2, 3, feedback],
    series: [2, 2, ([first, second]) => multiplied(second, first)],
    parallel: [2, 2, ([first, second]) => added(first, second)],
    minreal: [1, 3, minreal],
    pole: [1, 1, ([system]) => complexColumn(polesOf(systemOf(system).form))],
    zero: [1, 1, ([system]) => [0, 2].map((at) => systemOf(system).data("zpk", false)[at]), 2],
    dcgain: [1, 1, ([system]) => responseAt(systemOf(system), [Number(systemOf(system).period !== 0), 0])],
    evalfr: [2, 2, evalfr],
    ctrb: [1, 2, (args) => plain(krylov(...pairOf(args, false)))],
    obsv: [1, 2, (args) => plain(transpose(krylov(...pairOf(args, true))))],
    ...eachOf<(system: LinearSystem) => Value>(
      {
        order: ({ form }) => polesOf(form).length,
        isstable: isStable,
        isct: ({ period }) => period === 0,
        isdt: ({ period }) => period !== 0,
      },
      (ask) => [1, 1, ([system]) => ask(systemOf(system))],
    ),
  },
};

import { MatlabError } from "../error";
import { indexed } from "../runtime/indexing";
import { asMatrix, Cell, MatlabObject, type Value } from "../values";
import {
  countOf,
  describe,
  Fault,
  fault,
  numeric,
  option,
  realList,
  scalar,
  unsupported,
  vector,
  whole,
  wrong,
} from "./arguments";
import { cellRow, complexList, ofRows, plain, rowOf } from "./arrays";
import { eye, plus, times, zeros } from "./block-matrices";
import { areEqual } from "./collections";
import { displayText } from "./display";
import { finiteRows } from "./factorisations";
import { complexColumn, padded, type Polynomial, trimmed, zeroList } from "./polynomials";
import {
  type Form,
  fromRoots,
  gain,
  gainOf,
  inverseOf,
  isTransfer,
  joined,
  negated,
  polesOf,
  portsOf,
  productOf,
  scaled,
  type StateSpace,
  stateSpaceOf,
  sumOf,
  type Transfer,
  transferOf,
  zerosOf,
} from "./system-forms";

/** In the order in which one gives way to another when they are joined. */
const KINDS = ["tf", "zpk", "ss"] as const;
export type Kind = (typeof KINDS)[number];

const DATA: Record<Kind, string[]> = { ss: ["a", "b", "c", "d"], tf: ["num", "den"], zpk: ["z", "p", "k"] };
const LONG_NAMES = new Map([
  ["numerator", "num"],
  ["denominator", "den"],
]);
const DELAYS = ["inputdelay", "outputdelay", "iodelay"];
/** Properties that are kept, and change nothing. */
const LABELS = /^((input|output|state)(name|unit)|name|notes|userdata|variable|u|y)$/;
const HIGHEST_ORDER = 200;

export function checkedStateSpace(given: readonly Value[]): StateSpace {
  const [A, B, C, D] = given.map((value) => numeric(ofRows(finiteRows(value), numeric(value).columns)));
  if (A.real.length === 0) return gain(D);
  const outputs = C.real.length === 0 ? zeros(0, A.rows) : C;
  const direct = D.real.length <= 1 && !D.real[0] ? zeros(outputs.rows, B.columns) : D;
  if (
    A.rows === A.columns &&
    B.rows === A.rows &&
    outputs.columns === A.rows &&
    direct.rows === outputs.rows &&
    direct.columns === B.columns
  )
    return { A, B, C: outputs, D: direct };
  throw fault(
    `the sizes of A, B, C and D do not fit: ${[A, B, C, D].map(({ rows, columns }) => `${rows}×${columns}`).join(", ")}.`,
    "With n states, m inputs and p outputs they are n×n, n×m, p×n and p×m.",
  );
}

/** A list, or a cell that holds one. */
function unwrapped(value: Value): Value {
  if (!(value instanceof Cell)) return value;
  if (value.items.length === 1) return value.items[0];
  throw unsupported("transfer functions with several inputs or outputs", "Use ss.");
}

export const coefficients = (value: Value): Polynomial => finiteRows(rowOf(realList(unwrapped(value))))[0];

/** Whether the `Variable` of a `tf` makes its coefficients those of rising powers of 1 / z. */
const isBackward = (variable: Value | undefined): boolean =>
  variable !== undefined && option(variable, ["s", "p", "z", "q", "z^-1", "q^-1"]).endsWith("-1");

export function formOf(kind: Kind, data: readonly Value[], variable?: Value): Form {
  if (kind === "tf" && isBackward(variable)) {
    const lists = data.map(coefficients);
    const length = Math.max(...lists.map((list) => list.length));
    const [num, den] = lists.map((list) => [...list, ...zeroList(length - list.length)]);
    return { num, den };
  }
  if (kind === "ss") return checkedStateSpace(data);
  if (kind === "tf") return { num: coefficients(data[0]), den: coefficients(data[1]) };
  return fromRoots(complexList(vector(unwrapped(data[0]))), complexList(vector(unwrapped(data[1]))), scalar(data[2]));
}

function normalised(kind: Kind, given: Transfer): Transfer {
  const [num, den] = [trimmed(given.num), trimmed(given.den)];
  if (den[0] === 0) throw fault("the denominator is 0.", "Give one that is not.");
  if (Math.max(num.length, den.length) > HIGHEST_ORDER)
    throw fault("the order is too high.", `Keep it below ${HIGHEST_ORDER}.`);
  return kind === "zpk"
    ? { ...given, num: scaled(num, 1 / den[0]), den: scaled(den, 1 / den[0]) }
    : { ...given, num, den };
}

/** An `ss`, a `tf` or a `zpk`. */
export class LinearSystem extends MatlabObject {
  readonly form: Form;

  constructor(
    readonly className: Kind,
    form: Form,
    /** 0 in continuous time, and −1 if it is discrete but not given. */
    readonly period = 0,
    /** Of all inputs: seconds, or samples if it is discrete. */
    readonly delay = 0,
    private readonly labels: ReadonlyMap<string, Value> = new Map(),
  ) {
    super();
    this.form = className === "ss" ? stateSpaceOf(form) : normalised(className, transferOf(form));
    if (!(period >= 0 && period < Infinity) && period !== -1) throw wrong(period, "a sample time from 0, or -1");
    if (!(delay >= 0 && delay < Infinity) || (period !== 0 && !Number.isInteger(delay)))
      throw wrong(delay, period === 0 ? "a delay from 0" : "a delay of whole samples");
  }

  withForm(form: Form, kind = this.className): LinearSystem {
    return new LinearSystem(kind, form, this.period, this.delay);
  }

  /** What `ssdata`, `tfdata` or `zpkdata` gives. */
  data(kind: Kind, inCells = true): Value[] {
    if (kind === "ss") {
      const { A, B, C, D } = stateSpaceOf(this.form);
      return [A, B, C, D].map(plain);
    }
    const transfer = transferOf(this.form);
    const wrap = (value: Value) => (inCells ? cellRow([value]) : value);
    if (kind === "zpk")
      return [wrap(complexColumn(zerosOf(transfer))), wrap(complexColumn(polesOf(transfer))), gainOf(transfer)];
    const { num, den } = transfer;
    return [padded(num, den.length), padded(den, num.length)].map((p) => wrap(rowOf(p)));
  }

  /** With its delay as poles at z = 0. */
  absorbed(): LinearSystem {
    if (this.delay === 0) return this;
    if (this.period === 0)
      throw unsupported(
        "sums, loops and inverses of continuous systems with a delay",
        "Use pade, or sample with c2d first.",
      );
    const lag = { num: [1], den: [1, ...zeroList(whole(this.delay, 0, HIGHEST_ORDER))] };
    return new LinearSystem(this.className, productOf(this.form, lag), this.period);
  }

  display(): string {
    const data = this.data(this.className, false).map((value, at) => displayText(value, DATA[this.className][at]));
    const time = this.period === 0 ? "Continuous-time" : `Discrete-time (Ts = ${this.period})`;
    return `${data.join("")}${time} ${this.className}${this.delay > 0 ? ` with a delay of ${this.delay}` : ""}`;
  }

  override size(): [number, number] {
    return portsOf(this.form);
  }

  override field(name: string): Value | undefined {
    const [key, place] = this.find(name);
    if (place >= 0) return this.data(this.className)[place];
    if (key === "ts") return this.period;
    if (DELAYS.includes(key)) return key === (this.labels.get("delay") ?? DELAYS[0]) ? this.delay : 0;
    if (key === "variable") return this.labels.get(key) ?? (this.period === 0 ? "s" : "z");
    return this.labels.get(key) ?? (LABELS.test(key) ? "" : undefined);
  }

  override withField(name: string, value: Value): LinearSystem {
    const { className, form, period, delay, labels } = this;
    const [key, place] = this.find(name);
    return asSentence(() => {
      if (place >= 0)
        return new LinearSystem(
          className,
          formOf(className, this.data(className).with(place, value), labels.get("variable")),
          period,
          delay,
          labels,
        );
      if (key === "ts") return new LinearSystem(className, form, scalar(value), delay, labels);
      if (key === "variable" && isBackward(value) && period === 0)
        throw fault("a continuous system has no powers of z.", "Give it a sample time.");
      if (LABELS.test(key)) return new LinearSystem(className, form, period, delay, new Map([...labels, [key, value]]));
      if (!DELAYS.includes(key))
        throw unsupported(`setting ${name} of a ${className}`, `Set ${DATA[className].join(", ")}, Ts or InputDelay.`);
      const total = delay - scalar(this.field(key) ?? 0) + scalar(value);
      return new LinearSystem(className, form, period, total, new Map([...labels, ["delay", key]]));
    });
  }

  override index(args: readonly Value[]): Value {
    if (args.length !== 2)
      throw new MatlabError({ cause: "A system takes two indices.", cure: "Write sys(outputs, inputs)." });
    const [outputs, inputs] = args;
    const { A, B, C, D } = stateSpaceOf(this.form);
    const parts = [indexed(B, [":", inputs]), indexed(C, [outputs, ":"]), indexed(D, args)].map(numeric);
    return asSentence(() => this.withForm({ A, B: parts[0], C: parts[1], D: parts[2] }));
  }

  override operate(operator: string, operands: readonly Value[]): Value | undefined {
    if (!operands.every((operand) => operand instanceof LinearSystem || asMatrix(operand))) return undefined;
    return asSentence(() => operated(operator, this, operands));
  }

  private find(name: string): [key: string, place: number] {
    const key = LONG_NAMES.get(name.toLowerCase()) ?? name.toLowerCase();
    return [key, DATA[this.className].indexOf(key)];
  }
}

/** An operator has no function's name to put before a fault. */
function asSentence<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new MatlabError({ ...error.details, cause: `In a linear system, ${error.details.cause}` });
  }
}

export function systemOf(value: Value): LinearSystem {
  if (value instanceof LinearSystem) return value;
  throw wrong(value, "a system from ss, tf or zpk");
}

const isStatic = ({ form, delay }: LinearSystem): boolean =>
  delay === 0 && (isTransfer(form) ? form.num.length + form.den.length === 2 : form.A.rows === 0);

/** Joins two systems, or a system and a gain. `spread` makes a matrix of a number that meets several channels. */
export function combined(
  operands: readonly Value[],
  join: (a: Form, b: Form) => Form,
  spread?: (other: Form, isFirst: boolean) => Value,
): LinearSystem {
  const systems = operands.filter((operand) => operand instanceof LinearSystem);
  if (systems.length === 0) throw wrong(operands[0], "a system from ss, tf or zpk");
  const timed = systems.filter((system) => !isStatic(system));
  const periods = (timed.length > 0 ? timed : systems.slice(0, 1)).map(({ period }) => period).sort((a, b) => b - a);
  const [period, other = period] = periods;
  if (Math.abs(period - other) > 1e-12 * Math.abs(period) && !(period > 0 && other === -1))
    throw fault(`the sample times ${period} and ${other} differ.`, "Sample both alike with c2d.");
  const keepsDelay = join === productOf;
  const [a, b] = operands.map((operand, at): Form => {
    if (operand instanceof LinearSystem) return (keepsDelay ? operand : operand.absorbed()).form;
    if (countOf(operand) !== 1) return gain(numeric(ofRows(finiteRows(operand))));
    const { form } = systems[0];
    return isTransfer(form)
      ? { num: coefficients(operand), den: [1] }
      : gain(times(scalar(operand), spread?.(form, at === 0) ?? 1));
  });
  const form = join(a, b);
  const kind =
    portsOf(form).join() === "1,1"
      ? KINDS[Math.max(...systems.map(({ className }) => KINDS.indexOf(className)))]
      : "ss";
  return new LinearSystem(kind, form, period, keepsDelay ? systems.reduce((sum, { delay }) => sum + delay, 0) : 0);
}

export const multiplied = (a: Value, b: Value): LinearSystem =>
  combined([a, b], productOf, (other, isFirst) => eye(portsOf(other)[isFirst ? 0 : 1]));
export const added = (a: Value, b: Value): LinearSystem =>
  combined([a, b], sumOf, (other) => plus(zeros(...portsOf(other)), 1));

function inverted(value: Value): Value {
  if (!(value instanceof LinearSystem)) return 1 / scalar(value);
  const { form } = value.absorbed();
  const isImproper = !isTransfer(form) && form.D.real.length === 1 && form.D.real[0] === 0;
  return new LinearSystem(
    isImproper ? "tf" : value.className,
    inverseOf(isImproper ? transferOf(form) : form),
    value.period,
  );
}

/** A quotient of single channels goes by transfer functions, since the divisor's inverse may have no state space. */
function divided(a: Value, b: Value, isLeft: boolean): Value {
  const inverse = inverted(b);
  const isSingle = countOf(a) === 1 && inverse instanceof LinearSystem && isTransfer(inverse.form);
  const other = isSingle && a instanceof LinearSystem && a.className === "ss" ? a.withForm(a.form, "tf") : a;
  return isLeft ? multiplied(inverse, other) : multiplied(other, inverse);
}

function operated(operator: string, system: LinearSystem, operands: readonly Value[]): Value | undefined {
  const [a, b] = operands;
  switch (operator) {
    case "uplus":
      return system;
    case "uminus":
      return system.withForm(negated(system.form));
    case "plus":
      return added(a, b);
    case "minus":
      return added(a, b instanceof LinearSystem ? b.withForm(negated(b.form)) : times(-1, b));
    case "mtimes":
      return multiplied(a, b);
    case "mrdivide":
      return divided(a, b, false);
    case "mldivide":
      return divided(b, a, true);
    case "eig":
      return complexColumn(polesOf(system.form));
    case "inv":
      return inverted(system);
    case "mpower": {
      const power = whole(b, -HIGHEST_ORDER, HIGHEST_ORDER);
      const one = new LinearSystem(system.className, gain(eye(system.size()[0])), system.period);
      return new Array<Value>(Math.abs(power)).fill(power < 0 ? inverted(a) : a).reduce(multiplied, one);
    }
    case "horzcat":
    case "vertcat":
      return operands.reduce((left, right) =>
        combined([left instanceof LinearSystem ? left : new LinearSystem("ss", gain(numeric(left))), right], (p, q) =>
          joined(operator, p, q),
        ),
      );
    case "exp": {
      const { num, den } = transferOf(system.form);
      if (system.period !== 0 || den.length !== 1 || num.length > 2 || num[num.length - 1] !== 0)
        throw fault(`exp of ${describe(system)} is no delay.`, "Write exp(-L * s).");
      return new LinearSystem(system.className, { num: [1], den: [1] }, 0, 0 - num[0] / den[0]);
    }
    case "isequal": {
      const [first, second] = operands
        .map(systemOf)
        .map((each) => cellRow([each.className, each.period, each.delay, ...each.data(each.className)]));
      return areEqual(first, second);
    }
    default:
      return undefined;
  }
}

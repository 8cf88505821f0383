import type { Complex } from "../../control/eigenvalues";
import type { Matrix, Value } from "../values";
import { fault, numeric, option, scalar, unsupported, whole, wrong } from "./arguments";
import { plain, rowOf } from "./arrays";
import { blocks, eye, inverse, minus, part, plus, times, zeros } from "./block-matrices";
import { divide, exponent, magnitude, multiply, ONE, scale, subtract } from "./complex";
import { checkedStateSpace, LinearSystem, multiplied, systemOf } from "./linear-system";
import { exponentialOf, logarithmOf } from "./matrix-functions";
import { convolved, padded, type Polynomial, summed } from "./polynomials";
import {
  type Form,
  fromRoots,
  gainOf,
  isTransfer,
  polesOf,
  scaled,
  type StateSpace,
  stateSpaceOf,
  type Transfer,
  transferOf,
  zerosOf,
} from "./system-forms";

export function periodOf(value: Value): number {
  if (scalar(value) > 0 && scalar(value) < Infinity) return scalar(value);
  throw wrong(value, "a sample time above 0");
}

export function held({ A, B }: Pick<StateSpace, "A" | "B">, h: number): [Phi: Matrix, Gamma: Matrix] {
  const both = numeric(exponentialOf(times(h, blocks([A, B], [0, zeros(B.columns, B.columns)]))));
  return [part(both, 0, 0, A.rows, A.rows), part(both, 0, A.rows, A.rows, B.columns)];
}

/** A delay of less than a period makes the last input a state. */
function zeroOrder(system: StateSpace, h: number, delay: number): StateSpace {
  const [[Phi, Gamma], inputs] = [held(system, h), system.B.columns];
  if (delay === 0) return { ...system, A: Phi, B: Gamma };
  const [, fresh] = held(system, h - delay);
  return {
    A: blocks([Phi, minus(Gamma, fresh)], [0, zeros(inputs, inputs)]),
    B: blocks([fresh], [eye(inputs)]),
    C: blocks([system.C, system.D]),
    D: times(0, system.D),
  };
}

function firstOrder({ A, B, C, D }: StateSpace, h: number): StateSpace {
  const [n, m] = [A.rows, B.columns];
  // The input is one more integrator, driven by its slope.
  const [extended, slope] = held(
    { A: blocks([A, B], [0, zeros(m, m)]), B: blocks([zeros(n, m)], [times(1 / h, eye(m))]) },
    h,
  );
  const [Phi, Gamma, ramp] = [part(extended, 0, 0, n, n), part(extended, 0, n, n, m), part(slope, 0, 0, n, m)];
  return { A: Phi, B: plus(Gamma, times(minus(Phi, eye(n)), ramp)), C, D: plus(D, times(C, ramp)) };
}

function monic({ num, den }: Transfer): Transfer {
  return { num: scaled(num, 1 / den[0]), den: scaled(den, 1 / den[0]) };
}

/** s = 2 (z − 1) / (h (z + 1)) */
function bilinear(form: Form, h: number): Form {
  if (isTransfer(form)) {
    const length = Math.max(form.num.length, form.den.length);
    const substituted = (p: Polynomial) => {
      let [result, below]: Polynomial[] = [[0], [1]];
      for (const coefficient of padded(p, length)) {
        result = summed(convolved(result, [2 / h, -2 / h]), scaled(below, coefficient));
        below = convolved(below, [1, 1]);
      }
      return result.slice(1);
    };
    return monic({ num: substituted(form.num), den: substituted(form.den) });
  }
  const { A, B, C, D } = form;
  const M = inverse(minus(eye(A.rows), times(h / 2, A)));
  return {
    A: times(M, plus(eye(A.rows), times(h / 2, A))),
    B: times(h, M, B),
    C: times(C, M),
    D: plus(D, times(h / 2, C, M, B)),
  };
}

/** Roots go to e^(s h), all zeros at infinity but one go to −1, and the gain at low frequencies stays. */
function matched(form: Transfer, h: number): Transfer {
  const [zeros, poles] = [zerosOf(form), polesOf(form)];
  const far = Math.max(poles.length - zeros.length - 1, 0);
  const moved = (roots: Complex[]) => roots.map((root) => exponent(scale(root, h)));
  const weight = (roots: Complex[]) =>
    roots.reduce(
      (all, root) => multiply(all, magnitude(root) === 0 ? [1 / h, 0] : divide(root, subtract(moved([root])[0], ONE))),
      ONE,
    )[0];
  const factor = (gainOf(form) * weight(zeros)) / weight(poles) / 2 ** far;
  return fromRoots([...moved(zeros), ...new Array<Complex>(far).fill([-1, 0])], moved(poles), factor);
}

export function c2d(args: readonly Value[], wanted: number): Value[] {
  if (!(args[0] instanceof LinearSystem) && args.length === 3)
    return held(checkedStateSpace([args[0], args[1], zeros(0, 0), 0]), periodOf(args[2])).map(plain);
  const [system, h] = [systemOf(args[0]), periodOf(args[1])];
  const method = option(args[2] ?? "zoh", ["zoh", "foh", "tustin", "matched", "prewarp"]);
  if (system.period !== 0) throw fault("the system is already discrete.", "Give a continuous one.");
  if (wanted > 1) throw unsupported("a second result for a system", "Ask for one.");
  if ((method === "prewarp") !== (args.length === 4))
    throw fault("a frequency goes with 'prewarp' alone.", "Give both or neither.");
  const { className, form } = system;
  const samples = Math.floor(system.delay / h + 1e-9);
  const rest = system.delay - samples * h > 1e-9 * h ? system.delay - samples * h : 0;
  const result = (sampled: Form, delay = samples) => [new LinearSystem(className, sampled, h, delay)];
  if (method === "zoh") {
    const sampled = zeroOrder(stateSpaceOf(form), h, rest);
    if (rest === 0 || className === "ss") return result(sampled);
    // A transfer function counts the added pole at 0 as delay.
    const { num, den } = transferOf(sampled);
    return result({ num, den: den.slice(0, -1) }, samples + 1);
  }
  if (rest > 0) throw unsupported(`'${method}' with a delay that is no whole number of samples`, "Use 'zoh'.");
  if (method === "foh") return result(firstOrder(stateSpaceOf(form), h));
  if (method === "matched") return result(matched(transferOf(form), h));
  const frequency = method === "prewarp" ? periodOf(args[3]) : 0;
  return result(bilinear(form, frequency > 0 ? (2 * Math.tan((frequency * h) / 2)) / frequency : h));
}

function unheld(system: StateSpace, h: number): StateSpace {
  const [n, m] = [system.A.rows, system.B.columns];
  const both = times(1 / h, logarithmOf(blocks([system.A, system.B], [0, eye(m)])));
  return { ...system, A: part(both, 0, 0, n, n), B: part(both, 0, n, n, m) };
}

/** z = (2 + s h) / (2 − s h) */
function unbilinear({ A, B, C, D }: StateSpace, h: number): StateSpace {
  const M = inverse(plus(eye(A.rows), A));
  return {
    A: times(2 / h, M, minus(A, eye(A.rows))),
    B: times(2 / h, M, B),
    C: times(2, C, M),
    D: minus(D, times(C, M, B)),
  };
}

export function d2c([value, method = "zoh"]: readonly Value[]): Value {
  const { className, form, period, delay } = systemOf(value);
  if (period <= 0) throw wrong(value, "a discrete system with a sample time");
  const restore = option(method, ["zoh", "tustin"]) === "zoh" ? unheld : unbilinear;
  return new LinearSystem(className, restore(stateSpaceOf(form), period), 0, delay * period);
}

export function pade([given, degree = 1]: readonly Value[]): Value[] {
  const order = whole(degree, 0, 20);
  const delay = given instanceof LinearSystem ? given.delay : scalar(given);
  if (!(delay >= 0) || (given instanceof LinearSystem && given.period !== 0))
    throw wrong(given, "a delay from 0, or a continuous system");
  const den = [1];
  for (let k = 1; k <= order && delay > 0; k++)
    den.unshift((den[0] * delay * (order - k + 1)) / (k * (2 * order - k + 1)));
  const lag = monic({ num: den.map((a, at) => ((den.length - at) % 2 === 0 ? -a : a)), den });
  if (!(given instanceof LinearSystem)) return [rowOf(lag.num), rowOf(lag.den)];
  return [multiplied(new LinearSystem(given.className, given.form), new LinearSystem("tf", lag))];
}

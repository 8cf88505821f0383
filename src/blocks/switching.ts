import type { Builder } from "./define";
import { formula, type Term } from "./terms";

// The functions that are not smooth, built so that their corners and jumps are located.

export type Switches = Pick<Builder, "branch" | "level">;

export const RELATIONS = [">", ">=", "<", "<=", "==", "!="] as const;
export type Relation = (typeof RELATIONS)[number];

const HOLDS_FOR_SIGN: Record<Relation, (sign: Term) => Term> = {
  ">": (sign) => formula`+(${sign} > 0)`,
  ">=": (sign) => formula`+(${sign} >= 0)`,
  "<": (sign) => formula`+(${sign} < 0)`,
  "<=": (sign) => formula`+(${sign} <= 0)`,
  "==": (sign) => formula`+(${sign} === 0)`,
  "!=": (sign) => formula`+(${sign} !== 0)`,
};

/** 1 while the relation holds, and else 0. */
export function compare(builder: Switches, left: Term, relation: Relation, right: Term): Term {
  // Equal infinities have no difference.
  return HOLDS_FOR_SIGN[relation](builder.level(formula`${left} === ${right} ? 0 : ${left} - ${right}`, Math.sign));
}

/** 1 while the term is not 0. */
export function truthOf(builder: Switches, term: Term): Term {
  return HOLDS_FOR_SIGN["!="](builder.level(term, Math.sign));
}

export function absolute(builder: Switches, term: Term): Term {
  return builder.branch(term, term, formula`-${term}`);
}

/** A term that is not a number stays visible. */
export function extreme(builder: Switches, which: "min" | "max", terms: readonly Term[]): Term {
  return terms.reduce((a, b) => {
    const lead = which === "max" ? formula`${a} - ${b}` : formula`${b} - ${a}`;
    return builder.branch(lead, a, formula`${a} === ${a} ? ${b} : NaN`);
  });
}

export function clamp(builder: Switches, term: Term, lower: number, upper: number): Term {
  // A term that is not a number fails both tests, and so stays visible.
  const floored = lower === -Infinity ? term : builder.branch(formula`${lower} - ${term}`, formula`${lower}`, term);
  return upper === Infinity ? floored : builder.branch(formula`${term} - ${upper}`, formula`${upper}`, floored);
}

/** The rate of a state that stops at its limits. */
export function limitedRate(builder: Switches, state: Term, rate: Term, lower: number, upper: number): Term {
  const zero = formula`0`;
  const floored =
    lower === -Infinity ? rate : builder.branch(formula`${lower} - ${state}`, builder.branch(rate, rate, zero), rate);
  return upper === Infinity
    ? floored
    : builder.branch(formula`${state} - ${upper}`, builder.branch(rate, zero, rate), floored);
}

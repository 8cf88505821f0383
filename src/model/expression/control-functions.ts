import * as control from "../../control";
import { ControlError } from "../../control/arguments";
import type { Json } from "../document";
import { LIMITS } from "../limits";
import { ModelError } from "../problem";
import type { ExpressionFunction } from "./functions";

const sideOf = (value: Json): number =>
  Array.isArray(value) ? value.reduce<number>((most, item) => Math.max(most, sideOf(item)), value.length) : 0;

function requireSmall(name: string, side: number): void {
  if (side <= LIMITS.designSide) return;
  throw new ModelError({
    cause: `it gives ${name} a matrix with ${side} rows or columns.`,
    cure: `An expression can have ${LIMITS.designSide} at most. For more, import ${name} from "tickloom" in code.`,
  });
}

function entry(name: keyof typeof control, arity: number, optional = 0): [string, ExpressionFunction] {
  // Each function checks its own arguments, whatever their types.
  const design = control[name] as unknown as (...args: Json[]) => Json;
  function apply(args: Json[]): Json {
    for (const arg of args) requireSmall(name, name === "eye" && typeof arg === "number" ? arg : sideOf(arg));
    try {
      return design(...args);
    } catch (error) {
      if (!(error instanceof ControlError)) throw error;
      throw new ModelError({ cause: error.fault.replace(/^In/, "in"), cure: error.cure });
    }
  }
  return [name, { arity, optional, apply }];
}

export const CONTROL_FUNCTIONS = [
  ...(["expm", "transpose", "inv", "eye", "diag", "eig"] as const).map((name) => entry(name, 1)),
  entry("mmul", 2),
  entry("c2d", 3, 1),
  entry("place", 3),
  entry("lqr", 4),
  entry("dlqr", 4),
  entry("lqe", 5),
  entry("dlqe", 5),
];

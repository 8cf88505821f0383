import { describeValue } from "../text/wording";
import type { Names } from "../model/expression/evaluate";
import { type Expression, parseExpression } from "../model/expression/parse";
import { ModelError } from "../model/problem";
import { param, type Param, type ParamInfo } from "./params";

/** An expression that may name signals as well as parameters. */
export interface SignalFormula {
  text: string;
  expression: Expression;
  parameters: Names;
}

export function isSignalFormula(value: unknown): value is SignalFormula {
  const { parameters } = (value ?? {}) as Partial<SignalFormula>;
  return typeof parameters?.lookUp === "function";
}

function partsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "literal":
    case "name":
      return [];
    case "list":
      return expression.items;
    case "call":
      return expression.args;
    case "index":
      return [expression.list, expression.index];
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "choice":
      return [expression.condition, expression.ifTrue, expression.ifFalse];
  }
}

export function namesIn(expression: Expression): string[] {
  return expression.kind === "name" ? [expression.name] : partsOf(expression).flatMap(namesIn);
}

/** Completes an error whose cause is the second half of a sentence about the formula. */
export function aboutFormula<Result>(text: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const [{ cause, cure }] = error.problems;
    throw new ModelError({ cause: `The formula ${describeValue(text)} fails: ${cause}`, cure });
  }
}

export function signalFormula(info: ParamInfo<string>): Param<SignalFormula> {
  return param("formula", 'a formula, such as "2 * u + sin(t)"', info, (value, parameters) => {
    if (typeof value !== "string" && typeof value !== "number") return undefined;
    const text = String(value).replace(/^\s*=/, "").trim();
    const expression = aboutFormula(text, () => parseExpression(text));
    // A broken parameter is met here, where it is not reported a second time.
    for (const name of namesIn(expression)) parameters.lookUp(name);
    return { text, expression, parameters };
  });
}

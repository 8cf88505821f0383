import { MatlabObject, type Value } from "../values";

/** What the first object among the operands that knows the operator makes of them. */
export function operated(operator: string, operands: readonly Value[]): Value | undefined {
  for (const operand of operands) {
    const result = operand instanceof MatlabObject ? operand.operate?.(operator, operands) : undefined;
    if (result !== undefined) return result;
  }
  return undefined;
}

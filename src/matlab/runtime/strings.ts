import { Matrix, MatlabObject, type Value } from "../values";
import { unsupported } from "./faults";

/** As `string` writes a number: five significant digits, and more for a large one. */
function numberText(number: number): string {
  if (!Number.isFinite(number)) return String(number).replace("Infinity", "Inf");
  if (Number.isInteger(number)) return String(number);
  const digits = Math.min(Math.max(Math.floor(Math.log10(Math.abs(number))), 0) + 5, 16);
  const rounded = Number(number.toPrecision(digits));
  return Math.abs(rounded) < 1e-4 ? rounded.toExponential().replace(/-(\d)$/, "-0$1") : String(rounded);
}

/** A row of characters or a "string". */
export function textOf(value: Value | undefined): string | undefined {
  if (typeof value === "string") return value;
  if (value instanceof MatlabObject) return value.className === "string" ? value.display() : undefined;
  return value instanceof Matrix && value.elementClass === "char" && value.real.length === 0 ? "" : undefined;
}

function converted(value: Value): string | undefined {
  if (typeof value === "number") return numberText(value);
  if (value instanceof Matrix && value.real.length === 1 && !value.imaginary) return numberText(value.real[0]);
  return typeof value === "boolean" ? String(value) : textOf(value);
}

const OPERATORS = new Map<string, (a: string, b: string) => Value>([
  ["plus", (a, b) => new MatlabString(a + b)],
  ["eq", (a, b) => a === b],
  ["ne", (a, b) => a !== b],
  ["lt", (a, b) => a < b],
  ["le", (a, b) => a <= b],
  ["gt", (a, b) => a > b],
  ["ge", (a, b) => a >= b],
]);

/** Text in double quotes. */
export class MatlabString extends MatlabObject {
  readonly className = "string";

  constructor(readonly text: string) {
    super();
  }

  display(): string {
    return this.text;
  }

  override operate(operator: string, operands: readonly Value[]): Value | undefined {
    if (operator === "char") return this.text;
    if (operator === "transpose" || operator === "ctranspose") return this;
    if (operator === "horzcat" || operator === "vertcat")
      unsupported('Arrays of "strings" are not supported.', "Join strings with +, or keep them in a cell: {'a', 'b'}.");
    const [a, b] = operands.map(converted);
    return a === undefined || b === undefined ? undefined : OPERATORS.get(operator)?.(a, b);
  }
}

import { MatlabObject, type Value } from "../values";

/**
 * The result of an analysis that is skipped, as in `y = step(sys)`. Whatever is worked out from it is withheld too, so it
 * can be plotted and printed. Only a use that could change a run, such as a condition or a param, is an error.
 */
export class Withheld extends MatlabObject {
  readonly className: string;

  constructor(analysis: string) {
    super();
    this.className = `result of the skipped ${analysis}`;
  }

  display(): string {
    return `(a ${this.className})`;
  }

  override field(): Value {
    return this;
  }

  override index(): Value {
    return this;
  }

  override operate(operator: string): Value | undefined {
    return operator === "char" ? undefined : this;
  }
}

export function withheldAmong(values: readonly Value[]): Withheld | undefined {
  for (const value of values) if (typeof value === "object" && value instanceof Withheld) return value;
  return undefined;
}

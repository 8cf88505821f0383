/**
 * A value of another language, as the simulator carries it. It is never copied, and is opened only to be shown or to be
 * handed to TypeScript code.
 */
export abstract class Sealed {
  /** A fresh copy as plain data. */
  abstract open(): unknown;

  toJSON(): unknown {
    return this.open();
  }
}

export function opened(value: unknown): unknown {
  return value instanceof Sealed ? value.open() : value;
}

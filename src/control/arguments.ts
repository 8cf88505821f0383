import { CholeskyDecomposition } from "ml-matrix";
import { counted, describeValue } from "../text/wording";
import { allFinite, mapped, type Matrix, shifted, symmetrised, transposed } from "./matrix";

/** As a share of the diagonal: how far rounding may have left a matrix from symmetric or semidefinite. */
const SLACK = 1e-9;
const ROWS = "Give a list of rows, such as [[0, 1], [-2, -3]].";

/** A function of control design cannot work with what it was given. */
export class ControlError extends Error {
  constructor(
    readonly fault: string,
    readonly cure: string,
  ) {
    super(`${fault} ${cure}`);
  }
}

/** The rows and columns that a matrix must have. Undefined is any number. */
type Size = [rows: number | undefined, columns: number | undefined];

function asList(value: unknown): unknown[] | undefined {
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as ArrayLike<unknown>) : undefined;
}

/** A filter checks its arguments at every step, so what is plainly right takes a short way. */
function isPlainList(value: unknown, length: number | undefined): value is number[] {
  if (!Array.isArray(value) || value.length === 0 || value.length !== (length ?? value.length)) return false;
  for (let i = 0; i < value.length; i++) if (!Number.isFinite(value[i])) return false;
  return true;
}

function isPlainMatrix(value: unknown, rows: number | undefined, columns: number | undefined): value is Matrix {
  return (
    Array.isArray(value) &&
    value.length === rows &&
    columns !== undefined &&
    value.every((row) => isPlainList(row, columns))
  );
}

export const isFlat = (value: unknown): boolean => asList(value)?.every((item) => !asList(item)) ?? false;

/** Checks and copies what a user gave to the function `caller`. */
export class Arguments {
  constructor(private readonly caller: string) {}

  error(cause: string, cure: string): ControlError {
    return new ControlError(`In ${this.caller}, ${cause}`, cure);
  }

  number(name: string, value: unknown): number {
    if (typeof value === "number" && Number.isFinite(value)) return value;
    throw this.error(`${name} is ${describeValue(value)}.`, "It must be a finite number.");
  }

  /** A number is a list of one, and a single row or column is a list too. */
  vector(name: string, value: unknown, length?: number, each = "state"): number[] {
    if (isPlainList(value, length)) return value.slice();
    if (typeof value === "number" && isPlainList([value], length)) return [value];
    const given = typeof value === "number" ? [value] : asList(value);
    if (!given?.length) throw this.error(`${name} is ${describeValue(value)}.`, "Give a list of numbers.");
    const rows = isFlat(given) ? [given] : this.matrix(name, given);
    if (rows.length > 1 && rows[0].length > 1) throw this.error(`${name} is a matrix.`, "Give a list of numbers.");
    const list = rows.flat().map((item, i) => this.number(`element ${i + 1} of ${name}`, item));
    if (length === undefined || list.length === length) return list;
    throw this.error(
      `${name} has ${counted(list.length, "element")}.`,
      `It must have ${length}: one for each ${each}.`,
    );
  }

  /** As in a block's params, a number is 1 × 1, and a plain list is a row unless a column is needed. */
  matrix(name: string, value: unknown, [rows, columns]: Size = [undefined, undefined], why = ""): Matrix {
    if (isPlainMatrix(value, rows, columns)) return value.map((row) => row.slice());
    if (rows === 1 && isPlainList(value, columns)) return [value.slice()];
    let M = this.rows(name, value);
    if (isFlat(value) && M[0].length === rows) M = transposed(M);
    const [height, width] = [M.length, M[0].length];
    if ((rows ?? height) === height && (columns ?? width) === width) return M;
    const wanted =
      rows !== undefined && columns !== undefined
        ? `be ${rows} × ${columns}`
        : `have ${rows === undefined ? counted(columns ?? 0, "column") : counted(rows, "row")}`;
    throw this.error(`${name} is ${height} × ${width}.`, `It must ${wanted}: ${why}.`);
  }

  square(name: string, value: unknown): Matrix {
    const M = this.rows(name, value);
    if (M.length === M[0].length) return M;
    throw this.error(`${name} is ${M.length} × ${M[0].length}, which is not square.`, ROWS);
  }

  /** The A and B of a plant. */
  plant(A: unknown, B: unknown): [A: Matrix, B: Matrix] {
    const square = this.square("A", A);
    return [square, this.matrix("B", B, [square.length, undefined], "one for each state")];
  }

  /** A weight or a covariance, with a row and a column for each of `size` things. */
  symmetric(name: string, value: unknown, size: number, each: string, kind: "definite" | "semidefinite"): Matrix {
    const given = typeof value === "number" ? [[value]] : value;
    const fitsDiagonal = (entry: number, isOnIt: boolean) =>
      entry === 0 ? !isOnIt || kind === "semidefinite" : isOnIt && entry > 0;
    if (
      isPlainMatrix(given, size, size) &&
      given.every((row, i) => row.every((entry, j) => fitsDiagonal(entry, i === j)))
    )
      return mapped(given, (entry) => entry);
    const hint = isFlat(value) || typeof value === "number" ? ". diag([…]) makes one from its diagonal" : "";
    const M = this.matrix(name, value, [size, size], `a row and a column for each ${each}${hint}`);
    // With ones on the diagonal, the tests do not depend on the units.
    const roots = M.map((row, i) => Math.sqrt(Math.abs(row[i])));
    const even = mapped(M, (entry, i, j) => (entry === 0 ? 0 : entry / roots[i] / roots[j]));
    for (const [i, row] of even.entries()) {
      const j = row.findIndex((entry, k) => entry !== even[k][i] && !(Math.abs(entry - even[k][i]) <= SLACK));
      if (j < 0) continue;
      throw this.error(
        `${name} is not symmetric: row ${i + 1}, column ${j + 1} is ${M[i][j]}, but row ${j + 1}, column ${i + 1} is ${M[j][i]}.`,
        "Make the two equal.",
      );
    }
    const tested = shifted(symmetrised(even), kind === "definite" ? -size * Number.EPSILON : SLACK);
    if (allFinite(tested) && new CholeskyDecomposition(tested).isPositiveDefinite()) return symmetrised(M);
    throw this.error(
      `${name} is not positive ${kind}.`,
      `Make its diagonal ${kind === "definite" ? "above 0" : "0 or more"}, and large enough beside the other elements.`,
    );
  }

  /** A result, unless it has overflowed. */
  finite(result: Matrix, cure: string): Matrix {
    // Adding 0 turns −0 into 0.
    if (allFinite(result)) return mapped(result, (entry) => entry + 0);
    throw this.error("the result is too large for a number.", cure);
  }

  private rows(name: string, value: unknown): Matrix {
    if (typeof value === "number") return [[this.number(name, value)]];
    const given = asList(value);
    if (!given?.flat().length) throw this.error(`${name} is ${describeValue(value)}.`, ROWS);
    const rows = isFlat(given) ? [given] : given.map(asList);
    return rows.map((row, i) => {
      if (!row) throw this.error(`row ${i + 1} of ${name} is ${describeValue(given[i])}, not a list.`, ROWS);
      if (row.length !== rows[0]?.length) {
        throw this.error(
          `row ${i + 1} of ${name} has ${counted(row.length, "element")}, but row 1 has ${rows[0]?.length}.`,
          "Make all rows equally long.",
        );
      }
      return row.map((entry, j) => this.number(`row ${i + 1}, column ${j + 1} of ${name}`, entry));
    });
  }
}

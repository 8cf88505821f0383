import { MatlabError } from "../error";
import { classOf, sizeOf, type Value } from "../values";

const MOST_ELEMENTS = 20_000_000;

export function fail(identifier: string, cause: string, cure?: string): never {
  throw new MatlabError({ cause, cure, identifier: `MATLAB:${identifier}` });
}

export function unsupported(cause: string, cure?: string): never {
  throw new MatlabError({ cause, cure, isUnsupported: true });
}

/** "a 2×3 double" */
export function described(value: Value): string {
  return `a ${sizeOf(value).join("×")} ${classOf(value)}`;
}

/** The same, to begin a sentence. */
export const describedFirst = (value: Value): string => `A${described(value).slice(1)}`;

/** The number of elements, if there may be that many. */
export function checkedCount(rows: number, columns: number): number {
  if (rows * columns <= MOST_ELEMENTS && Math.max(rows, columns) <= MOST_ELEMENTS) return rows * columns;
  return fail(
    "array:SizeLimitExceeded",
    `An array of ${rows}×${columns} is too large.`,
    `An array can have ${MOST_ELEMENTS.toLocaleString("en")} elements.`,
  );
}

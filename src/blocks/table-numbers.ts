import { ModelError } from "../model/problem";
import { describeValue } from "../text/wording";
import type { Row, Table } from "./table-rows";

type Mark = "." | ",";

/** A number by its decimal mark. The other mark, a space or an apostrophe may set off the thousands. */
const NUMBER: Record<Mark, RegExp> = {
  ".": /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i,
  ",": /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,\d*)?|,\d+)(?:e[-+]?\d+)?$/i,
};
const DATE_OR_CLOCK = /^\d{1,4}([-/.])\w{1,3}\1\d{2,4}|^\d+:\d\d/;

const withPlainMinus = (cell: string): string => cell.replace(/[−–‐‑](?=[\d.,])/g, "-");

function valueWith(mark: Mark, cell: string): number | undefined {
  const text = withPlainMinus(cell);
  if (!NUMBER[mark].test(text)) return undefined;
  return Number(text.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "").replace(",", "."));
}

export const isNumber = (cell: string): boolean => (valueWith(".", cell) ?? valueWith(",", cell)) !== undefined;

/** A number, or what stands where one should. No header is made of these. */
export const isValue = (cell: string): boolean =>
  isNumber(cell) || DATE_OR_CLOCK.test(cell) || /^([-+]?(nan|inf|infinity)|#?n\/?a|null|#\S+[!?])$/i.test(cell);

/** The decimal marks that some cell can only be read with: 0.125 and 1,5 tell, but 1.250 does not. */
function marksIn(cells: string[]): Mark[] {
  const tells = (mark: Mark, other: Mark) => (cell: string) =>
    /[.,]/.test(cell) && valueWith(other, cell) === undefined && valueWith(mark, cell) !== undefined;
  return [
    ...(cells.some(tells(".", ",")) ? ["." as const] : []),
    ...(cells.some(tells(",", ".")) ? ["," as const] : []),
  ];
}

function fault(cell: string, label: string): { cause: string; cure: string } {
  if (cell === "") return { cause: `The cell in ${label} is empty.`, cure: "Fill it in, or remove the row." };
  const found = `${describeValue(cell)} in ${label}`;
  if (DATE_OR_CLOCK.test(cell)) {
    return {
      cause: `${found} is a date or a time of day.`,
      cure: "Give times as seconds from the start, such as 0.5.",
    };
  }
  if (isNumber(cell)) return { cause: `${found} is too large for a number.`, cure: "Correct it, or remove the row." };
  return { cause: `${found} is not a number.`, cure: "Write a plain number, without a unit, or remove the row." };
}

/** Reads whole columns, since it takes the other cells to tell what 1,250 means. */
export function numberReader({ rows, separator }: Table, file: string): (index: number, label: string) => number[] {
  let marksOfFile: Mark[] | undefined;

  function marksFor(index: number): Mark[] {
    const own = marksIn(rows.map(({ cells }) => cells[index] ?? ""));
    return own.length > 0 ? own : (marksOfFile ??= marksIn(rows.flatMap(({ cells }) => cells)));
  }

  function read({ cells, line }: Row, index: number, marks: Mark[], label: string): number {
    const cell = cells[index] ?? "";
    const [withPoint, withComma] = [valueWith(".", cell), valueWith(",", cell)];
    let value = withPoint ?? withComma;
    if (withPoint !== undefined && withComma !== undefined && withPoint !== withComma) {
      // Where commas part the columns, a point is a decimal point unless something speaks against it.
      const [mark, other] = marks.length === 0 && separator === "," && cell.includes(".") ? ["."] : marks;
      if (!mark || other) {
        throw new ModelError({
          file,
          line,
          cause: `"${cell}" in ${label} can mean ${withPoint} or ${withComma}.`,
          cure: "Save the file without thousands separators, and with more or fewer than three decimals.",
        });
      }
      value = mark === "." ? withPoint : withComma;
    }
    if (value !== undefined && Number.isFinite(value)) return value;
    throw new ModelError({ file, line, ...fault(cell, label) });
  }

  return (index, label) => {
    const marks = marksFor(index);
    return rows.map((row) => read(row, index, marks, label));
  };
}

import Papa from "papaparse";
import type { LogValue } from "./record";

const ROWS_PER_PIECE = 100;

/** A table as CSV, in pieces. A text that a spreadsheet would take for a formula gets a leading apostrophe. */
export function* csvText(header: readonly string[], rows: Iterable<readonly LogValue[]>): Generator<string> {
  const text = (lines: (readonly LogValue[])[]) =>
    `${Papa.unparse(lines, { escapeFormulae: /^[=+\-@\t\r]/, newline: "\n" })}\n`;
  let waiting: (readonly LogValue[])[] = [header];
  for (const row of rows) {
    if (waiting.length === ROWS_PER_PIECE) {
      yield text(waiting);
      waiting = [];
    }
    waiting.push(row);
  }
  yield text(waiting);
}

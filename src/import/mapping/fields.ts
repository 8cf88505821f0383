// Reading the fields of a block's dialog, for Simulink's blocks and TrueTime's alike.
import { quoteAll } from "../../text/wording";
import type { Reading } from "./mapping";

/** Of several, the first that the block has. */
export type Name = string | readonly string[];

/** A field's expression, without a comment or a semicolon at its end. `ifBlank` is for one that is there, but empty. */
export function written(reading: Reading, name: Name, fallback: string, ifBlank = fallback): string {
  const text = reading.text(name, fallback).replace(/%[^'"\n]*$/, "");
  return text.replace(/[;\s]+$/, "").trim() || ifBlank;
}

/** The same, fit to stand inside a larger expression. */
export function operand(reading: Reading, name: Name, fallback: string): string {
  const text = written(reading, name, fallback, "[]");
  return /^([\w.]+|\[[^[\]]*\])$/.test(text) ? text : `(${text})`;
}

/** What the table has for a popup's text, which releases write with other spaces and capitals. Any other is refused. */
export function chosen<Result>(
  reading: Reading,
  name: Name,
  fallback: string,
  table: Readonly<Record<string, Result>>,
): Result {
  const text = written(reading, name, fallback);
  const plain = (words: string) => words.replace(/\s+/g, "").toLowerCase();
  const choices = Object.keys(table);
  const found = choices.find((choice) => plain(choice) === plain(text));
  if (found !== undefined) return table[found];
  return reading.refuse(
    `Its ${[name].flat()[0]} is "${text}", which Tickloom does not have.`,
    `Set it to ${quoteAll(choices, "or", Infinity)}, or build the same from other blocks.`,
  );
}

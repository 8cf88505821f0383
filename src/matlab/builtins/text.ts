import { checkedCount } from "../runtime/faults";
import { binary } from "../runtime/operators";
import { MatlabString, textOf } from "../runtime/strings";
import { asMatrix, Cell, classOf, EMPTY, Matrix, sizeOf, type Value } from "../values";
import { cell, describe, fault, isString, namedOptions, numeric, scalar, text, texts, whole } from "./arguments";
import { built, cellColumn, cellRow, linesOf, ofLines, rowOf } from "./arrays";
import { unescaped } from "./formatting";
import { type Definition, eachOf, MANY, type Topic } from "./topic";

const isBlock = (value: Value): value is Matrix =>
  value instanceof Matrix && value.elementClass === "char" && value.rows > 1;

/** Changes a text, each text of a cell or each row of a block, and keeps the kind. */
export function changed(value: Value, change: (text: string) => string): Value {
  if (value instanceof Cell) return new Cell(value.rows, value.columns, texts(value).map(change));
  if (isBlock(value)) return ofLines(linesOf(value).map(change));
  return isString(value) ? new MatlabString(change(text(value))) : change(text(value));
}

/** A cell gives a cell of results. */
export const forEachText = (value: Value, work: (text: string) => Value): Value =>
  value instanceof Cell ? new Cell(value.rows, value.columns, texts(value).map(work)) : work(text(value));

/** Pairs up the items of cells, where anything else goes with every item. */
function itemsOf(args: readonly Value[]): { rows: number; columns: number; at: (place: number) => Value[] } {
  const cells = args.filter((arg) => arg instanceof Cell).filter(({ items }) => items.length !== 1);
  const [rows, columns] = cells.length > 0 ? sizeOf(cells[0]) : [1, 1];
  const odd = cells.find((other) => other.rows !== rows || other.columns !== columns);
  if (odd) throw fault(`${describe(cells[0])} and ${describe(odd)} do not fit.`, "Give cells of one size.");
  return {
    rows,
    columns,
    at: (place) => args.map((arg) => (arg instanceof Cell ? arg.items[place % arg.items.length] : arg)),
  };
}

function comparison(ignoresCase: boolean, hasCount: boolean): Definition {
  const run = ([first, second, count]: readonly Value[]) => {
    if (typeof first === "string" && typeof second === "string" && !ignoresCase && !hasCount) return first === second;
    const length = hasCount ? whole(count, 0) : undefined;
    const key = (value: Value) => {
      const part = (isBlock(value) ? linesOf(value).join("\n") : textOf(value))?.slice(0, length);
      return ignoresCase ? part?.toLowerCase() : part;
    };
    const byLines = (value: Value, other: Value) =>
      isBlock(value) && other instanceof Cell ? cellColumn(linesOf(value)) : value;
    const { rows, columns, at } = itemsOf([byLines(first, second), byLines(second, first)]);
    const agree = ([a, b]: Value[]) => key(a) !== undefined && key(a) === key(b);
    return built(rows, columns, (place) => agree(at(place)), "logical");
  };
  return [hasCount ? 3 : 2, hasCount ? 3 : 2, run];
}

function strcat(args: readonly Value[]): Value {
  const hasString = args.some(isString);
  // Numbers count as codes. Only plain characters lose their trailing spaces.
  const piece = (value: Value) =>
    textOf(value) ?? (numeric(value).rows <= 1 ? linesOf(numeric(value)).join("") : text(value));
  const pieces = args.map((arg) => (arg instanceof Cell || hasString ? arg : piece(arg).trimEnd()));
  const hasCell = args.some((arg) => arg instanceof Cell);
  const { rows, columns, at } = itemsOf(hasCell ? args : pieces);
  const joined = Array.from({ length: rows * columns }, (_, place) => at(place).map(piece).join(""));
  return hasCell ? new Cell(rows, columns, joined) : hasString ? new MatlabString(joined[0]) : joined[0];
}

function placesOf(within: string, pattern: string): number[] {
  const places: number[] = [];
  for (let at = within.indexOf(pattern); at >= 0 && pattern; at = within.indexOf(pattern, at + 1)) places.push(at + 1);
  return places;
}

const found = (places: number[]): Value => (places.length > 0 ? rowOf(places) : EMPTY);

function replaced(within: string, old: string, replacement: string): string {
  const parts = old ? within.split(old) : [within];
  checkedCount(1, within.length + parts.length * replacement.length);
  return parts.join(replacement);
}

/** Unlike `replace`, `strrep` replaces each of two places that overlap. */
function replacedEverywhere(within: string, old: string, replacement: string): string {
  const starts = placesOf(within, old).map((place) => place - 1);
  checkedCount(1, within.length + starts.length * replacement.length);
  const ends = [0, ...starts.map((start) => start + old.length)];
  return ends.map((end, at) => within.slice(end, starts.at(at))).join(replacement);
}

function search(holds: (within: string, pattern: string) => boolean): Definition {
  const run = ([value, patterns, ...rest]: readonly Value[]) => {
    const ignoresCase = scalar(namedOptions(rest, ["IgnoreCase"]).IgnoreCase ?? 0) !== 0;
    const [all, sought] = [value, patterns].map((given) =>
      texts(given).map((one) => (ignoresCase ? one.toLowerCase() : one)),
    );
    const [rows, columns] = value instanceof Cell ? sizeOf(value) : [1, 1];
    return built(rows, columns, (at) => sought.some((pattern) => holds(all[at], pattern)), "logical");
  };
  return [2, 4, run];
}

function splitAt(within: string, delimiters: string[] | undefined, collapses: boolean): string[] {
  const literal = (delimiter: string) => unescaped(delimiter).replace(/[^\w\s]/g, "\\$&");
  const any =
    delimiters
      ?.filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .map(literal)
      .join("|") ?? "\\s";
  return any ? within.split(new RegExp(`(?:${any})${collapses ? "+" : ""}`)) : [within];
}

function strsplit([value, ...rest]: readonly Value[]): Value {
  const delimiters = rest.length % 2 === 1 ? texts(rest[0]) : undefined;
  const options = namedOptions(rest.slice(rest.length % 2), ["CollapseDelimiters"]);
  return cellRow(splitAt(text(value), delimiters, scalar(options.CollapseDelimiters ?? 1) !== 0));
}

function strtok([value, delimiters = " \t\n\r\v\f\0"]: readonly Value[]): Value[] {
  const [letters, stops] = [text(value).split(""), text(delimiters)];
  const start = letters.findIndex((letter) => !stops.includes(letter));
  if (start < 0) return ["", ""];
  const end = letters.findIndex((letter, at) => at > start && stops.includes(letter));
  return end < 0 ? [text(value).slice(start), ""] : [text(value).slice(start, end), text(value).slice(end)];
}

function letterTest(pattern: RegExp): Definition {
  const run = ([value]: readonly Value[]) => {
    const { rows, columns, real, elementClass } = numeric(textOf(value) ?? value);
    return built(
      rows,
      columns,
      (at) => elementClass === "char" && pattern.test(String.fromCharCode(real[at])),
      "logical",
    );
  };
  return [1, 1, run];
}

const casing = (change: (text: string) => string): Definition => [
  1,
  1,
  ([value]) => (asMatrix(value) && classOf(value) !== "char" ? value : changed(value, change)),
];

function cellstr([value]: readonly Value[]): Value {
  if (value instanceof Cell) return changed(value, (same) => same);
  return cellColumn((isBlock(value) ? linesOf(value) : [text(value)]).map((line) => line.trimEnd()));
}

export const TEXT: Topic = {
  title: "Text",
  functions: {
    strcmp: comparison(false, false),
    strcmpi: comparison(true, false),
    strncmp: comparison(false, true),
    strncmpi: comparison(true, true),
    strcat: [1, MANY, strcat],
    strfind: [2, 2, ([value, pattern]) => forEachText(value, (within) => found(placesOf(within, text(pattern))))],
    findstr: [
      2,
      2,
      (args) => found(placesOf(...(args.map(text).sort((a, b) => b.length - a.length) as [string, string]))),
    ],
    ...eachOf({ strrep: replacedEverywhere, replace: replaced }, (replace) => [
      3,
      3,
      ([value, old, next]) => changed(value, (within) => replace(within, text(old), text(next))),
    ]),
    erase: [2, 2, ([value, old]) => changed(value, (within) => replaced(within, text(old), ""))],
    contains: search((within, pattern) => within.includes(pattern)),
    startsWith: search((within, pattern) => within.startsWith(pattern)),
    endsWith: search((within, pattern) => within.endsWith(pattern)),
    strsplit: [1, 4, strsplit],
    split: [
      1,
      2,
      ([value, at]) => cellColumn(splitAt(text(value), at === undefined ? at : texts(at), at === undefined)),
    ],
    strjoin: [1, 2, ([list, between = " "]) => texts(cell(list)).join(unescaped(text(between)))],
    strtok: [1, 2, strtok, 2],
    strtrim: [1, 1, ([value]) => changed(value, (line) => line.trim())],
    deblank: [1, 1, ([value]) => changed(value, (line) => line.trimEnd())],
    upper: casing((line) => line.toUpperCase()),
    lower: casing((line) => line.toLowerCase()),
    blanks: [1, 1, ([count]) => " ".repeat(checkedCount(1, whole(count, 0)))],
    newline: [0, 0, () => "\n"],
    strlength: [
      1,
      1,
      ([value]) =>
        value instanceof Cell
          ? built(value.rows, value.columns, (at) => text(value.items[at]).length)
          : text(value).length,
    ],
    isspace: letterTest(/\s/),
    isletter: letterTest(/\p{L}/u),
    cellstr: [1, 1, cellstr],
    string: [
      1,
      1,
      ([value]) =>
        binary("plus", new MatlabString(""), textOf(value) ?? (typeof value === "boolean" ? value : scalar(value))),
    ],
  },
};

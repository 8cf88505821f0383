import { concatenate } from "../runtime/concatenation";
import { Cell, sizeOf, type Value } from "../values";
import {
  countOf,
  describe,
  dimensionOf,
  fault,
  isGiven,
  isString,
  isText,
  numeric,
  option,
  realList,
  realMatrix,
  text,
  texts,
  whole,
} from "./arguments";
import { built, cellRow, columnOf, complexList, picked, plain, rearranged, rowsOf } from "./arrays";
import { magnitude } from "./complex";
import { Lines, sizesOf } from "./reductions";
import { type Definition, type Topic } from "./topic";

/** What an element or a row is ordered by. */
type Key = number | string | Key[];

/** NaN comes last. */
export function compare(a: Key, b: Key): number {
  if (typeof a !== "object" || typeof b !== "object")
    return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  return a.reduce((order: number, part, at) => order || compare(part, b[at]), 0);
}

/** Undefined for what holds NaN, which equals nothing. */
function identity(key: Key): Key | undefined {
  if (typeof key !== "object") return Number.isNaN(key) ? undefined : key;
  return key.some(Number.isNaN) ? undefined : key.join();
}

function keysOf(value: Value, byRows = false): Key[] {
  if (byRows) return rowsOf(realMatrix(value));
  if (value instanceof Cell) return texts(value);
  const matrix = numeric(value);
  return matrix.imaginary ? complexList(matrix).map((z) => [magnitude(z), Math.atan2(z[1], z[0])]) : [...matrix.real];
}

const DIRECTIONS = ["ascend", "descend"] as const;
const signOf = (direction: Value | undefined): number =>
  option(direction ?? "ascend", DIRECTIONS) === "ascend" ? 1 : -1;
const counting = (count: number): number[] => Array.from({ length: count }, (_, at) => at);
const fromOne = (places: number[]): Value => columnOf(places.map((at) => at + 1));

function sort([value, ...rest]: readonly Value[]): Value[] {
  const dimension = isText(rest[0]) ? undefined : rest.shift();
  if (rest.length > 1) throw fault("the direction is not last.", "Give the dimension, then the direction.");
  const [[rows, columns], keys, sign] = [sizeOf(value), keysOf(value), signOf(rest[0])];
  const lines = new Lines(rows, columns, dimensionOf(value, dimension));
  const orders = counting(lines.count).map((line) =>
    counting(lines.length).sort((a, b) => sign * compare(keys[lines.place(line, a)], keys[lines.place(line, b)])),
  );
  const sources = lines.gathered(lines.length, (line) => orders[line].map((at) => lines.place(line, at)));
  return [
    picked(value, rows, columns, (at) => sources.real[at]),
    plain(lines.gathered(lines.length, (line) => orders[line].map((at) => at + 1))),
  ];
}

const chosenRows = (value: Value, rows: number[]): Value =>
  rearranged(value, rows.length, sizeOf(value)[1], (i, j) => [rows[i], j]);

function sortrows([value, ...rest]: readonly Value[]): Value[] {
  const [rows, columns] = sizeOf(value);
  const given = isText(rest[0]) ? undefined : rest.shift();
  if (rest.length > 1) throw fault("the direction is not last.", "Give the columns, then the direction.");
  const by = given === undefined ? counting(columns).map((j) => j + 1) : realList(given);
  const [keys, sign] = [keysOf(value), signOf(rest[0])];
  const starts = by.map((column) => (whole(Math.abs(column), 1, columns) - 1) * rows);
  const order = counting(rows).sort(
    (a, b) =>
      sign *
      starts.reduce((found, start, at) => found || Math.sign(by[at]) * compare(keys[start + a], keys[start + b]), 0),
  );
  return [chosenRows(value, order), fromOne(order)];
}

function find([value, limit, end = "first"]: readonly Value[], wanted: number): Value[] {
  const matrix = numeric(value);
  const all: number[] = [];
  sizesOf(matrix).forEach((x, at) => x !== 0 && all.push(at));
  const most = limit === undefined ? Infinity : whole(limit, 1);
  const found = option(end, ["first", "last"]) === "first" ? all.slice(0, most) : all.slice(-most);
  const isBare = found.length === 0 && matrix.rows === matrix.columns && matrix.rows <= 1;
  const [rows, columns] = isBare ? [0, 0] : matrix.rows === 1 ? [1, found.length] : [found.length, 1];
  const places = (of: (at: number) => number) => built(rows, columns, (at) => of(found[at]) + 1);
  if (wanted <= 1) return [places((at) => at)];
  return [
    places((at) => at % matrix.rows),
    places((at) => Math.floor(at / matrix.rows)),
    picked(value, rows, columns, (at) => found[at]),
  ];
}

function readFlags(args: readonly Value[]): { byRows: boolean; isStable: boolean } {
  const flags = args.map((flag) => option(flag, ["rows", "stable", "sorted"]));
  return { byRows: flags.includes("rows"), isStable: flags.includes("stable") };
}

/** Finds where a key first stands among these. */
function finder(keys: Key[]): (key: Key) => number | undefined {
  const places = new Map(keys.map((key, at) => [identity(key), at] as const).reverse());
  places.delete(undefined);
  return (key) => places.get(identity(key));
}

/** The first place of each key. */
function distinct(keys: Key[], isStable: boolean): number[] {
  const first = finder(keys);
  const places = counting(keys.length).filter((at) => (first(keys[at]) ?? at) === at);
  return isStable ? places : places.sort((a, b) => compare(keys[a], keys[b]));
}

function chosen(value: Value, places: number[], byRows: boolean, isRow: boolean): Value {
  if (byRows) return chosenRows(value, places);
  if (sizeOf(value).every((length) => length === 0)) return value;
  return picked(value, isRow ? 1 : places.length, isRow ? places.length : 1, (at) => places[at]);
}

function unique([value, ...rest]: readonly Value[]): Value[] {
  const { byRows, isStable } = readFlags(rest);
  const keys = keysOf(value, byRows);
  const [places, first] = [distinct(keys, isStable), finder(keys)];
  const ranks = new Map(places.map((at, rank) => [at, rank]));
  const inResult = keys.map((key, at) => ranks.get(first(key) ?? at) ?? 0);
  return [chosen(value, places, byRows, sizeOf(value)[0] === 1), fromOne(places), fromOne(inResult)];
}

/** Beside a cell of texts, a text is one element. Both sets' keys are of one kind. */
function twoSets(first: Value, second: Value, byRows: boolean) {
  const hasTexts = [first, second].some((value) => value instanceof Cell || isString(value));
  const asCell = (value: Value) =>
    value instanceof Cell ? value : isText(value) || isGiven(value) ? cellRow([text(value)]) : new Cell(0, 0, []);
  const [a, b] = hasTexts ? [asCell(first), asCell(second)] : [first, second];
  if (byRows && isGiven(a) && isGiven(b) && sizeOf(a)[1] !== sizeOf(b)[1])
    throw fault(`${describe(a)} and ${describe(b)} have unlike rows.`, "Give as many columns in both.");
  const listed = (value: Value) => (byRows ? value : picked(value, countOf(value), 1, (at) => at));
  const both = concatenate("vertcat", [listed(a), listed(b)]);
  const keys = keysOf(both, byRows);
  const split = !isGiven(a) ? 0 : byRows ? sizeOf(a)[0] : countOf(a);
  return { a, b, both, keys, split, inFirst: finder(keys.slice(0, split)), inSecond: finder(keys.slice(split)) };
}

function ismember([first, second, flag]: readonly Value[], wanted: number): Value | Value[] {
  if (
    typeof first === "number" &&
    flag === undefined &&
    wanted <= 1 &&
    !(second instanceof Cell) &&
    !numeric(second).imaginary
  )
    return numeric(second).real.indexOf(first) >= 0;
  const byRows = flag !== undefined && option(flag, ["rows"]) === "rows";
  const { a, keys, split, inSecond } = twoSets(first, second, byRows);
  const [rows, columns] = byRows ? [split, 1] : sizeOf(a);
  const place = (at: number) => (inSecond(keys[at]) ?? -1) + 1;
  return [built(rows, columns, (at) => place(at) > 0, "logical"), built(rows, columns, place)];
}

function combining(
  keeps: (isInFirst: boolean, isInSecond: boolean) => boolean,
  kind: "union" | "common" | "difference",
): Definition {
  const run = ([first, second, ...rest]: readonly Value[]) => {
    const { byRows, isStable } = readFlags(rest);
    const { a, b, both, keys, split, inFirst, inSecond } = twoSets(first, second, byRows);
    const places = distinct(keys, isStable).filter((at) =>
      keeps(at < split || inFirst(keys[at]) !== undefined, at >= split || inSecond(keys[at]) !== undefined),
    );
    const isRow = (kind === "difference" ? [a] : [a, b]).every(
      (set) => sizeOf(set)[0] === 1 || sizeOf(set).join() === "0,0",
    );
    const ofSecond =
      kind === "common"
        ? places.map((at) => inSecond(keys[at]) ?? 0)
        : places.filter((at) => at >= split).map((at) => at - split);
    return [chosen(both, places, byRows, isRow), fromOne(places.filter((at) => at < split)), fromOne(ofSecond)];
  };
  return [2, 4, run, kind === "difference" ? 2 : 3];
}

export const SETS: Topic = {
  title: "Sorting, searching and sets",
  functions: {
    sort: [1, 3, sort, 2],
    sortrows: [1, 3, sortrows, 2],
    issorted: [1, 1, ([value]) => realList(value).every((x, at, all) => at === 0 || compare(all[at - 1], x) <= 0)],
    find: [1, 3, find, 3],
    unique: [1, 3, unique, 3],
    ismember: [2, 3, ismember, 2],
    union: combining(() => true, "union"),
    intersect: combining((a, b) => a && b, "common"),
    setdiff: combining((a, b) => a && !b, "difference"),
    setxor: combining((a, b) => a !== b, "union"),
  },
};

import type { Session } from "../host";
import { concatenate } from "../runtime/concatenation";
import { checkedCount } from "../runtime/faults";
import { textOf } from "../runtime/strings";
import { asMatrix, Cell, EMPTY, FunctionHandle, MatlabObject, sizeOf, Struct, type Value } from "../values";
import {
  cell,
  countOf,
  describe,
  fault,
  isText,
  namedOptions,
  pairs,
  scalar,
  sizeFrom,
  struct,
  text,
  texts,
  whole,
  wrong,
} from "./arguments";
import { built, cellColumn, elementOf, picked, transposeOf } from "./arrays";
import { type Definition, MANY, type Topic } from "./topic";

function fieldName(value: Value): string {
  if (/^[A-Za-z]\w*$/.test(text(value))) return text(value);
  throw wrong(value, "a field name of letters, digits and _");
}

/** A struct array with these fields, where `entry` gives each element's values. */
function structOf(
  fields: string[],
  [rows, columns]: number[],
  entry: (field: number, element: number) => Value,
): Struct {
  const twice = fields.find((field, at) => fields.indexOf(field) < at);
  if (twice) throw fault(`the field ${twice} is given twice.`, "Give each field once.");
  const { length } = fields;
  const values = Array.from({ length: checkedCount(rows * columns, length) }, (_, at) =>
    entry(at % length, Math.floor(at / length)),
  );
  return new Struct(fields, values, rows, columns);
}

function makeStruct(args: readonly Value[]): Value {
  if (args.length === 1 && args[0] instanceof Struct) return args[0];
  if (args.length === 1 && countOf(args[0]) === 0) return new Struct([], [], 0, 0);
  const entries = pairs(args);
  const lists = entries.map(([, value]) => value).filter((value) => value instanceof Cell && value.items.length !== 1);
  const odd = lists.find((list) => sizeOf(list).join() !== sizeOf(lists[0]).join());
  if (odd)
    throw fault(
      `${describe(lists[0])} and ${describe(odd)} do not fit.`,
      "Give cells of one size, or put a cell in {{ }}.",
    );
  return structOf(
    entries.map(([name]) => fieldName(name)),
    sizeOf(lists[0] ?? 1),
    (field, element) => {
      const [, value] = entries[field];
      return value instanceof Cell ? value.items[element % value.items.length] : value;
    },
  );
}

function isfield([value, names]: readonly Value[]): Value {
  const has = (name: Value) => value instanceof Struct && value.fields.includes(textOf(name) ?? "");
  return names instanceof Cell ? built(names.rows, names.columns, (at) => has(names.items[at]), "logical") : has(names);
}

function existing(from: Struct, name: string): string {
  if (from.fields.includes(name)) return name;
  throw fault(`the struct has no field ${name}.`, "Test for it with isfield first.");
}

const withFields = (from: Struct, fields: string[]): Struct =>
  structOf(fields, sizeOf(from), (field, element) => from.get(fields[field], element) ?? EMPTY);

function rmfield([value, names]: readonly Value[]): Value {
  const from = struct(value);
  const removed = texts(names).map((name) => existing(from, name));
  return withFields(
    from,
    from.fields.filter((field) => !removed.includes(field)),
  );
}

function oneStruct(value: Value): Struct {
  if (countOf(struct(value)) === 1) return struct(value);
  throw wrong(value, "one struct");
}

const getfield = ([value, ...path]: readonly Value[]): Value =>
  path.reduce((from, name) => oneStruct(from).get(existing(struct(from), text(name))) ?? EMPTY, value);

function setfield([value, name, ...rest]: readonly Value[]): Value {
  const [from, field] = [countOf(value) === 0 ? Struct.of([]) : oneStruct(value), fieldName(name)];
  const result = withFields(from, [...new Set([...from.fields, field])]);
  result.values[result.fields.indexOf(field)] =
    rest.length > 1 ? setfield([from.get(field) ?? EMPTY, ...rest]) : rest[0];
  return result;
}

function struct2cell([value]: readonly Value[]): Value {
  const { fields, values, rows, columns } = struct(value);
  if (columns !== 1) throw wrong(value, "one struct, or a column of them");
  return new Cell(fields.length, rows, values.slice(0, fields.length * rows));
}

function cell2struct([value, names, dimension = 1]: readonly Value[]): Value {
  const table = cell(whole(dimension, 1, 2) === 1 ? value : transposeOf(value));
  const fields = texts(names).map(fieldName);
  if (fields.length !== table.rows) throw wrong(names, `a list of ${table.rows} names`);
  return structOf(fields, [table.columns, 1], (field, element) => table.items[field + element * table.rows]);
}

function cell2mat([value]: readonly Value[]): Value {
  const { rows, columns, items } = cell(value);
  const odd = items.find((item) => !asMatrix(item) && !(item instanceof Struct));
  if (odd) throw wrong(odd, "a matrix or a struct");
  const row = (i: number) =>
    concatenate(
      "horzcat",
      Array.from({ length: columns }, (_, j) => items[i + j * rows]),
    );
  return concatenate(
    "vertcat",
    Array.from({ length: rows }, (_, i) => row(i)),
  );
}

const elementsOf = (value: Value): Value[] => Array.from({ length: countOf(value) }, (_, at) => elementOf(value, at));

function gathered(results: Value[], [rows, columns]: number[], isUniform: boolean): Value {
  if (!isUniform) return new Cell(rows, columns, results);
  const odd = results.find((result) => countOf(result) !== 1 || !(asMatrix(result) || result instanceof Struct));
  if (odd !== undefined)
    throw fault(`the function gave ${describe(odd)}, not one number.`, "Add 'UniformOutput', false.");
  return picked(concatenate("horzcat", results), rows, columns, (at) => at);
}

function mapping(
  itemsOf: (value: Value) => Value[],
  size: (value: Value) => number[] = sizeOf,
  rebuild?: (from: Value, results: Cell) => Value,
): Definition {
  const run = ([callee, ...rest]: readonly Value[], wanted: number, session: Session) => {
    if (!(callee instanceof FunctionHandle) && !isText(callee)) throw wrong(callee, "a function handle");
    const named = rest.findIndex(
      (arg, at) => at > 0 && /^(UniformOutput|Uniform|Uni|Un|ErrorHandler)$/i.test(textOf(arg) ?? ""),
    );
    const options = namedOptions(named < 0 ? [] : rest.splice(named), ["UniformOutput", "Uniform", "Uni", "Un"]);
    const isUniform = scalar(Object.values(options)[0] ?? 1) !== 0;
    const [lists, shape] = [rest.map(itemsOf), size(rest[0])];
    const odd = rest.find((arg) => size(arg).join() !== shape.join());
    if (odd !== undefined)
      throw fault(`${describe(rest[0])} and ${describe(odd)} do not fit.`, "Give arrays of one size.");
    const calls = lists[0].map((_, at) =>
      [
        session.call(
          textOf(callee) ?? callee,
          lists.map((list) => list[at]),
          wanted,
        ) ?? [],
      ].flat(),
    );
    const count = Math.max(wanted, 1);
    if (calls.some((results) => results.length < count)) {
      if (wanted === 0) return undefined;
      throw fault("the function gave too few results.", "Ask for fewer.");
    }
    return Array.from({ length: count }, (_, which) => {
      const all = gathered(
        calls.map((results) => results[which]),
        shape,
        isUniform,
      );
      return rebuild && all instanceof Cell ? rebuild(rest[0], all) : all;
    });
  };
  return [2, MANY, run, MANY];
}

export function areEqual(a: Value, b: Value, same = (x: number, y: number) => x === y): boolean {
  if (typeof a === "number" && typeof b === "number") return same(a, b);
  if (isText(a) && isText(b)) return text(a) === text(b);
  if (sizeOf(a).join() !== sizeOf(b).join()) return false;
  if (a instanceof Cell && b instanceof Cell) return a.items.every((item, at) => areEqual(item, b.items[at], same));
  if (a instanceof Struct && b instanceof Struct) {
    if (a.fields.toSorted().join() !== b.fields.toSorted().join()) return false;
    return withFields(b, [...a.fields]).values.every((value, at) => areEqual(a.values[at], value, same));
  }
  if (a instanceof FunctionHandle && b instanceof FunctionHandle)
    return a === b || (a.text === b.text && !a.text.includes("("));
  if (a instanceof MatlabObject && b instanceof MatlabObject) return a === b || a.operate?.("isequal", [a, b]) === true;
  const [x, y] = [asMatrix(a), asMatrix(b)];
  return Boolean(
    x && y && x.real.every((re, at) => same(re, y.real[at]) && same(x.imaginary?.[at] ?? 0, y.imaginary?.[at] ?? 0)),
  );
}

function deal(args: readonly Value[], wanted: number): Value[] {
  if (args.length === 1) return new Array<Value>(Math.max(wanted, 1)).fill(args[0]);
  if (args.length === wanted) return [...args];
  throw fault(`${args.length} values meet ${wanted} results.`, "Give one value, or one for each result.");
}

function makeCell(args: readonly Value[]): Cell {
  const [rows, columns] = args.length === 0 ? [0, 0] : sizeFrom(args);
  return new Cell(rows, columns, new Array<Value>(rows * columns).fill(EMPTY));
}

export const COLLECTIONS: Topic = {
  title: "Cells and structs",
  functions: {
    cell: [0, MANY, makeCell],
    struct: [0, MANY, makeStruct],
    fieldnames: [1, 1, ([value]) => cellColumn([...struct(value).fields])],
    isfield: [2, 2, isfield],
    rmfield: [2, 2, rmfield],
    getfield: [2, MANY, getfield],
    setfield: [3, MANY, setfield],
    orderfields: [1, 1, ([value]) => withFields(struct(value), struct(value).fields.toSorted())],
    struct2cell: [1, 1, struct2cell],
    cell2struct: [2, 3, cell2struct],
    cell2mat: [1, 1, cell2mat],
    num2cell: [1, 1, ([value]) => new Cell(...sizeOf(value), elementsOf(value))],
    cellfun: mapping((value) => cell(value).items),
    arrayfun: mapping(elementsOf),
    structfun: mapping(
      (value) => oneStruct(value).values,
      (value) => [struct(value).fields.length, 1],
      (from, results) => new Struct(struct(from).fields, results.items),
    ),
    deal: [1, MANY, deal, MANY],
    isequal: [2, MANY, ([first, ...others]) => others.every((other) => areEqual(first, other))],
    isequaln: [
      2,
      MANY,
      ([first, ...others]) => others.every((other) => areEqual(first, other, (x, y) => x === y || Object.is(x, y))),
    ],
  },
};

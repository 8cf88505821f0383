// Assignment into part of a value. Each function returns what the variable holds afterwards: the same value, changed
// in place, if it is owned (see ownership.ts). Nothing is changed before all has been checked.

import { Cell, DUMMY_HANDLE, EMPTY, MatlabObject, sizeOf, Struct, type Value } from "../values";
import { isBlank, UNSET } from "./arrays";
import { described, fail } from "./faults";
import { asArray, contents, Field, indexed, member } from "./indexing";
import { owned, share } from "./ownership";
import { only } from "./results";
import { without, withElements } from "./storing";
import { inTwoDimensions, lastIndex, placeOf, subscriptOf } from "./subscripts";

export interface Subscripts {
  isBraced: boolean;
  args: readonly Value[];
}

export type Step = Field | Subscripts;

const NO_FIELDS = new Struct([], []);
const NO_STRUCTS = new Struct(NO_FIELDS.fields, [], 0, 0);
const NO_CELLS = new Cell(0, 0, []);
const FIELD_NAME = /^[A-Za-z]\w*$/;

const isNothing = (value: Value) =>
  isBlank(value) || (!(value instanceof Struct) && !(value instanceof MatlabObject) && sizeOf(value).includes(0));

function withElementField(value: Value, struct: Struct, element: number, field: Field): Struct {
  const place = field.placeIn(struct);
  const width = struct.fields.length;
  if (place >= 0) {
    const result = struct.isOwned
      ? struct
      : owned(new Struct(struct.fields, struct.values.slice(), struct.rows, struct.columns));
    result.values[element * width + place] = value;
    return result;
  }
  if (!FIELD_NAME.test(field.name))
    fail(
      "AddField:InvalidFieldName",
      `"${field.name}" cannot name a field.`,
      "Use a letter, then letters, digits and _.",
    );
  const values: Value[] = [];
  for (let each = 0; each < struct.rows * struct.columns; each++) {
    for (let at = 0; at < width; at++) values.push(struct.values[each * width + at]);
    values.push(each === element ? value : EMPTY);
  }
  return owned(new Struct(field.addedTo(struct.fields), values, struct.rows, struct.columns));
}

/** `target.name = value` */
export function withField(value: Value, field: Field, target: Value = UNSET): Value {
  if (target instanceof Struct) {
    const count = target.rows * target.columns;
    if (count === 1) return withElementField(value, target, 0, field);
    if (count === 0)
      return withElementField(
        value,
        new Struct(
          target.fields,
          target.fields.map(() => EMPTY),
        ),
        0,
        field,
      );
    fail(
      "scalarStrucRequired",
      `The field "${field.name}" is assigned in ${described(target)}.`,
      "Index one of its elements.",
    );
  }
  if (target instanceof MatlabObject && target.withField) return target.withField(field.name, share(value));
  if (isNothing(target)) return withElementField(value, NO_FIELDS, 0, field);
  if (target === DUMMY_HANDLE) return target;
  return fail("structAssToNonStruct", `The field "${field.name}" cannot be assigned in ${described(target)}.`);
}

/** `target{args} = value` */
function withContents(value: Value, args: readonly Value[], target: Value): Value {
  const cell = target instanceof Cell ? target : isNothing(target) ? NO_CELLS : undefined;
  if (!cell) return fail("cellAssToNonCell", `Braces assign into a cell, but this is ${described(target)}.`);
  const place = placeOf(cell, args);
  if (place >= 0 && cell.isOwned) {
    cell.items[place] = value;
    return cell;
  }
  if (place < 0) checkSingle(cell, args);
  return withElements(new Cell(1, 1, [share(value)]), args, cell);
}

/** What each subscript names, from 0. */
function placesNamed(target: Value, all: readonly Value[]): number[][] {
  const args = inTwoDimensions(all, true);
  return args.map((arg, position) => subscriptOf(arg, lastIndex(target, position, args.length)).places);
}

function checkSingle(target: Value, args: readonly Value[]): void {
  if (placesNamed(target, args).some((places) => places.length !== 1))
    fail("index:expected_one_output_for_assignment", "The left side must name exactly one element here.");
}

/** What is there so far, or [] if an assignment would create it. */
function partOf(target: Value, step: Step): Value {
  if (step instanceof Field) {
    if (target instanceof MatlabObject) return only(member(target, step));
    return target instanceof Struct ? (target.values[step.placeIn(target)] ?? UNSET) : UNSET;
  }
  const array = asArray(target);
  if (array && placeOf(array, step.args) < 0) {
    const named = placesNamed(array, step.args);
    if (named.some((places, position) => places.some((place) => place >= lastIndex(array, position, named.length))))
      return UNSET;
  }
  if (!step.isBraced) return indexed(target, step.args);
  return target instanceof Cell ? only(contents(target, step.args)) : UNSET;
}

/** What a path leads to so far, for `end` on the left side. */
export function peek(path: readonly Step[], target: Value = UNSET): Value {
  let part = target;
  for (let at = 0; at < path.length; at++) {
    const [step, next] = [path[at], path.at(at + 1)];
    const element = part instanceof Struct && !(step instanceof Field) ? placeOf(part, step.args) : -1;
    if (part instanceof Struct && element >= 0 && next instanceof Field) {
      part = part.get(next.name, element) ?? EMPTY;
      at++;
    } else part = partOf(part, step);
  }
  return part;
}

/** A value of undefined deletes. */
function changed(value: Value | undefined, path: readonly Step[], at: number, target: Value): Value {
  if (at === path.length) return value ?? EMPTY;
  const step = path[at];
  const inner = (from: number, part: Value) => changed(value, path, from, part);
  if (step instanceof Field) {
    // An array of structs is refused before anything in it is touched.
    const isSingle = !(target instanceof Struct) || target.rows * target.columns <= 1;
    return withField(isSingle ? inner(at + 1, partOf(target, step)) : EMPTY, step, target);
  }
  const { args } = step;
  const next = path.at(at + 1);
  if (step.isBraced) return withContents(next ? inner(at + 1, partOf(target, step)) : (value ?? EMPTY), args, target);
  if (!next) return value === undefined ? without(args, target) : withElements(value, args, target);
  if (!(next instanceof Field) || !(target instanceof Struct || isNothing(target)))
    return withElements(share(inner(at + 1, partOf(target, step))), args, target);

  const struct = target instanceof Struct ? target : NO_STRUCTS;
  const element = placeOf(struct, args);
  if (element >= 0)
    return withElementField(inner(at + 2, struct.get(next.name, element) ?? UNSET), struct, element, next);
  checkSingle(struct, args);
  const numbers = placesNamed(struct, args).map(([place]) => place + 1);
  const existing = placeOf(struct, numbers);
  const part = inner(at + 2, (existing < 0 ? undefined : struct.get(next.name, existing)) ?? UNSET);
  const blank = new Struct(
    struct.fields,
    struct.fields.map(() => EMPTY),
  );
  const grown = existing < 0 ? (withElements(blank, numbers, struct) as Struct) : struct;
  return withElementField(part, grown, placeOf(grown, numbers), next);
}

export function assign(value: Value | undefined, path: readonly Step[], target: Value = UNSET): Value {
  return changed(value, path, 0, target);
}

/** The single places that one target in `[…] =` stands for: several for `c{1:2}`, or for a field of a struct array. */
export function pathsOf(path: readonly Step[], target: Value = UNSET): (readonly Step[])[] {
  const last = path[path.length - 1];
  const before = path.at(-2);
  const isOfElements = last instanceof Field && before !== undefined && !(before instanceof Field) && !before.isBraced;
  const head = path.slice(0, isOfElements ? -2 : -1);
  const holder = peek(head, target);
  let subscripts: Subscripts;
  if (isOfElements && !(holder instanceof MatlabObject)) subscripts = before;
  else if (!(last instanceof Field) && last.isBraced) subscripts = last;
  else if (last instanceof Field && holder instanceof Struct && holder.rows * holder.columns > 1)
    subscripts = { isBraced: false, args: [":"] };
  else return [path];
  const [down, across] = placesNamed(holder, subscripts.args) as (number[] | undefined)[];
  const each = (across ?? [-1]).flatMap((column) =>
    (down ?? []).map((row) => (across ? [row + 1, column + 1] : [row + 1])),
  );
  return each.map((args) => [
    ...head,
    { isBraced: subscripts.isBraced, args },
    ...(last instanceof Field ? [last] : []),
  ]);
}

/** Takes a value from the front of the list for each path. */
export function assignEach(values: Value[], paths: readonly (readonly Step[])[], target: Value = UNSET): Value {
  return values.splice(0, paths.length).reduce((sum, value, at) => assign(value, paths[at], sum), target);
}

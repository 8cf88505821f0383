// Reading parts of values. What is read here may still be owned: see ownership.ts.

import { didYouMean } from "../../text/wording";
import {
  asMatrix,
  Cell,
  DUMMY_HANDLE,
  FunctionHandle,
  Matrix,
  MatlabObject,
  type Returned,
  Struct,
  type Value,
} from "../values";
import { type AnyArray, picked } from "./arrays";
import { described, describedFirst, fail } from "./faults";
import { share } from "./ownership";
import { atMostOne, first, isList } from "./results";
import { placeOf, selection } from "./subscripts";

/** A field's name where the code has it. Structs made alike share their list of fields, so its place is remembered. */
export class Field {
  private fields: readonly string[] = [];
  private place = -1;
  private extension: { from: readonly string[]; to: readonly string[] } | undefined = undefined;

  constructor(readonly name: string) {}

  /** -1 if it is not there. */
  placeIn({ fields }: Struct): number {
    if (fields !== this.fields) {
      this.fields = fields;
      this.place = fields.indexOf(this.name);
    }
    return this.place;
  }

  addedTo(fields: readonly string[]): readonly string[] {
    if (this.extension?.from !== fields) this.extension = { from: fields, to: [...fields, this.name] };
    return this.extension.to;
  }
}

export function asArray(value: Value): AnyArray | undefined {
  return value instanceof Cell || value instanceof Struct ? value : asMatrix(value);
}

/** `value(args)`, where a bare colon is ":". */
export function indexed(value: Value, args: readonly Value[]): Value {
  if (value instanceof Matrix && value.elementClass === "double" && !value.imaginary) {
    const place = placeOf(value, args);
    if (place >= 0) return value.real[place];
  }
  if (value instanceof FunctionHandle) return first(value.call(args, 1));
  if (value === DUMMY_HANDLE) return value;
  if (value instanceof MatlabObject && value.index) return value.index(args);
  const array = asArray(value);
  if (!array) {
    if (args.every((arg) => arg === 1)) return value;
    return fail("badsubscript", `${describedFirst(value)} cannot be indexed.`);
  }
  const { places, rows, columns } = selection(array, args);
  return picked(array, places, rows, columns);
}

/** `value(args)`, which may be a call. */
export function applied(value: Value, args: readonly Value[], wanted: number): Returned {
  if (!(value instanceof FunctionHandle)) return indexed(value, args);
  const returned = value.call(args, wanted);
  return wanted === 1 ? first(returned) : wanted === 0 ? atMostOne(returned) : returned;
}

/** `value{args}` */
export function contents(value: Value, args: readonly Value[]): Returned {
  if (!(value instanceof Cell)) {
    const text = value instanceof MatlabObject ? value.operate?.("char", [indexed(value, args)]) : undefined;
    return text ?? fail("cellRefFromNonCell", `Braces index a cell, but this is ${described(value)}.`);
  }
  const place = placeOf(value, args);
  return place >= 0 ? value.items[place] : selection(value, args).places.map((each) => value.items[each]);
}

/** `value.name`, where an object's method is a handle. */
export function member(value: Value, field: Field): Returned {
  if (value instanceof Struct) {
    const place = field.placeIn(value);
    if (place < 0)
      fail("nonExistentField", `The struct has no field "${field.name}".`, didYouMean(field.name, value.fields));
    if (value.rows === 1 && value.columns === 1) return value.values[place];
    return value.values.filter((_, at) => at % value.fields.length === place);
  }
  if (value === DUMMY_HANDLE) return value;
  const found = value instanceof MatlabObject ? value.field?.(field.name) : undefined;
  return found ?? fail("structRefFromNonStruct", `${describedFirst(value)} has no field "${field.name}".`);
}

/** `value.name` with no brackets after it, which calls an object's method. */
export function fieldOf(value: Value, field: Field): Returned {
  const found = member(value, field);
  return found instanceof FunctionHandle && value instanceof MatlabObject ? atMostOne(found.call([], 1)) : found;
}

/** The same as one value, shared. A number in a single struct takes the shortest way. */
export function singleField(value: Value, field: Field, narrow: (returned: Returned) => Value): Value {
  if (value instanceof Struct && value.values.length === value.fields.length) {
    const place = field.placeIn(value);
    const found = place < 0 ? undefined : value.values[place];
    if (typeof found === "number") return found;
  }
  return narrow(shareAll(fieldOf(value, field)));
}

/** `value(args).name`, without making the element. `read` is `member` or `fieldOf`. */
export function ofElement(read: typeof member, value: Value, args: readonly Value[], field: Field): Returned {
  if (value instanceof Struct) {
    const element = placeOf(value, args);
    const place = field.placeIn(value);
    if (element >= 0 && place >= 0) return value.values[element * value.fields.length + place];
  }
  return read(indexed(value, args), field);
}

export function shareAll(returned: Returned): Returned {
  if (!isList(returned)) return share(returned);
  returned.forEach(share);
  return returned;
}

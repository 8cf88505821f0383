import { MatlabError } from "../error";
import { textOf } from "../runtime/strings";
import { asMatrix, Cell, FunctionHandle, MatlabObject, type Value } from "../values";
import { cell, describe, fault, isText, namedOptions, option, realList, scalar, text, wrong } from "./arguments";
import { built, cellRow } from "./arrays";
import { converted, NUMBER_CLASSES } from "./classes";
import { compare } from "./sets";
import { checked, type Definition, MANY, type Topic } from "./topic";

type Key = string | number;

/** A `containers.Map`. It is a reference: all who hold it see a change. */
class KeyedMap extends MatlabObject {
  readonly className = "containers.Map";
  readonly entries = new Map<Key, Value>();

  constructor(
    readonly keyType: string,
    readonly valueType: string,
  ) {
    super();
  }

  display(): string {
    return `  Map with ${this.entries.size} keys of type ${this.keyType}`;
  }

  override size(): [number, number] {
    return [this.entries.size, 1];
  }

  override field(name: string): Value | undefined {
    if (name === "Count") return converted(this.entries.size, "uint64");
    if (name === "length") return this.entries.size;
    if (name === "KeyType" || name === "ValueType") return name === "KeyType" ? this.keyType : this.valueType;
    if (!Object.hasOwn(METHODS, name)) return undefined;
    const method = checked(name, METHODS[name]);
    return new FunctionHandle(name, (args, wanted) => method([this, ...args], wanted, undefined));
  }

  override index(args: readonly Value[]): Value {
    const value = this.entries.get(this.keyOf(args));
    if (value !== undefined) return value;
    throw new MatlabError({
      cause: `The map has no key that is ${describe(args[0])}.`,
      cure: "Test for it with isKey first.",
      identifier: "MATLAB:Containers:Map:NoKey",
    });
  }

  override withIndexed(args: readonly Value[], value: Value): this {
    this.entries.set(this.keyOf(args), value);
    return this;
  }

  has(key: Value): boolean {
    return this.fits(key) && this.entries.has(this.keyOf([key]));
  }

  keyOf(args: readonly Value[]): Key {
    if (args.length === 1 && this.fits(args[0])) return textOf(args[0]) ?? scalar(args[0]);
    throw new MatlabError({
      cause: `A map with keys of type ${this.keyType} is given ${args.map(describe).join(" and ") || "no key"}.`,
      cure: "Give one key of that type, or create the map with another 'KeyType'.",
    });
  }

  sortedKeys(): Key[] {
    return [...this.entries.keys()].sort(compare);
  }

  /** In order, and in the class of the keys. */
  keys(): Value[] {
    const keyClass = NUMBER_CLASSES.find((name) => name === this.keyType);
    return this.sortedKeys().map((key) => (keyClass ? converted(key, keyClass) : key));
  }

  private fits(key: Value): boolean {
    return this.keyType === "char" ? isText(key) : !isText(key) && asMatrix(key)?.real.length === 1;
  }
}

function mapOf(value: Value): KeyedMap {
  if (value instanceof KeyedMap) return value;
  throw wrong(value, "a containers.Map");
}

function create(args: readonly Value[]): KeyedMap {
  const isNamed = args.length === 0 || /^(KeyType|ValueType|UniformValues)$/i.test(textOf(args[0]) ?? "");
  const options = namedOptions(args.slice(isNamed ? 0 : 2), ["KeyType", "ValueType", "UniformValues"]);
  const valueType = option(options.ValueType ?? "any", ["any", "char", "logical", ...NUMBER_CLASSES]);
  if (isNamed) return new KeyedMap(option(options.KeyType ?? "char", ["char", ...NUMBER_CLASSES]), valueType);
  const [given, contents] = args;
  if (contents === undefined) throw fault("there are keys but no values.", "Give both.");
  const keys = given instanceof Cell ? given.items : isText(given) ? [text(given)] : realList(given);
  const values =
    contents instanceof Cell && (given instanceof Cell || keys.length !== 1)
      ? contents.items
      : keys.length === 1
        ? [contents]
        : realList(contents);
  if (keys.length !== values.length)
    throw fault(`${keys.length} keys meet ${values.length} values.`, "Give a value for each key.");
  const map = new KeyedMap(keys.every(isText) ? "char" : "double", valueType);
  keys.forEach((key, at) => map.withIndexed([key], values[at]));
  return map;
}

function isKey([value, key]: readonly Value[]): Value {
  const map = mapOf(value);
  return key instanceof Cell ? built(key.rows, key.columns, (at) => map.has(key.items[at]), "logical") : map.has(key);
}

function values([value, keys]: readonly Value[]): Value {
  const map = mapOf(value);
  const { rows, columns, items } = keys === undefined ? cellRow(map.sortedKeys()) : cell(keys);
  return new Cell(
    rows,
    columns,
    items.map((key) => map.index([key])),
  );
}

function remove([value, given]: readonly Value[], wanted: number): Value | undefined {
  const [map, keys] = [mapOf(value), given instanceof Cell ? given.items : [given]];
  for (const key of keys) map.index([key]);
  for (const key of keys) map.entries.delete(map.keyOf([key]));
  return wanted > 0 ? map : undefined;
}

const METHODS: Record<string, Definition<unknown>> = {
  keys: [1, 1, ([map]) => cellRow(mapOf(map).keys())],
  values: [1, 2, values],
  isKey: [2, 2, isKey],
  remove: [2, 2, remove],
};

export const MAPS: Topic = {
  title: "Maps",
  note: "A map is a reference. It has the fields `Count`, `KeyType` and `ValueType`, and these functions as methods.",
  functions: { "containers.Map": [0, MANY, create], ...METHODS },
};

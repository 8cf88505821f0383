import type { Diagram, ModelDocument } from "../../model/document";

// The essence is hashed, and so part of the format tickloom-sweep/1: a change would lock users out of folders.
const IDLE_IN_DIAGRAM = ["description", "notes", "position", "facing"];
const IDLE_IN_MODEL = ["$schema", "name", "sliders", "experiments"];

type Fields = Record<string, unknown>;

const isEmpty = (value: unknown) =>
  value === undefined || (typeof value === "object" && value !== null && Object.keys(value).length === 0);

/** In the order of the alphabet, since saving a model may reorder its fields. */
function fieldsOf(object: object = {}, idle: readonly string[] = []): Fields {
  const kept = Object.entries(object).filter(([name]) => !idle.includes(name));
  return Object.fromEntries(kept.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function mapped<Value>(table: Record<string, Value> = {}, change: (value: Value) => unknown): Fields {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));
}

function withoutEmpty(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

function essenceOfDiagram(diagram: Diagram & { params?: object }, more: Fields = {}): Fields {
  const essence = {
    ...diagram,
    params: fieldsOf(diagram.params),
    parameters: fieldsOf(diagram.parameters),
    blocks: diagram.blocks?.map((block) => essenceOfDiagram(block)),
    wires: diagram.wires?.map((wire) => fieldsOf(wire, ["via"])),
    ...more,
  };
  return withoutEmpty(fieldsOf(essence, IDLE_IN_DIAGRAM));
}

/** All in a model that can change a row. The seed is not, since each run has its own. */
export function essenceOf(model: ModelDocument): Fields {
  return essenceOfDiagram(fieldsOf(model, IDLE_IN_MODEL), {
    settings: fieldsOf(model.settings, ["seed"]),
    metrics: mapped(model.metrics, (metric) => fieldsOf(metric, ["description", "unit"])),
    definitions: fieldsOf(mapped(model.definitions, essenceOfDiagram)),
    files: fieldsOf(mapped(model.files, (text) => text.replaceAll("\r\n", "\n"))),
  });
}

/** The fields, and the files, that give two models different hashes. */
export function differencesBetween(a: ModelDocument, b: ModelDocument): string[] {
  const differing = (one: Fields = {}, other: Fields = {}) =>
    Object.keys({ ...one, ...other }).filter((name) => JSON.stringify(one[name]) !== JSON.stringify(other[name]));
  const [one, other] = [essenceOf(a), essenceOf(b)];
  return differing(one, other).flatMap((name) =>
    name === "files" ? differing(one.files as Fields, other.files as Fields) : name,
  );
}

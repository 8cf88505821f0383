import { isObject, type ModelDocument } from "./document";
import type { Problem } from "./problem";

/** Unknown fields are kept, so a file from before these had a meaning may use their names for its own ends. */
const LATER_FIELDS = ["metrics", "experiments"];

const asideName = (field: string) => `${field} (not used)`;

/** Renames each such field that is plainly not Tickloom's, so that the model still opens and loses nothing. */
export function withForeignFieldsAside(data: object): object {
  const isForeign = (field: string, value: unknown) =>
    LATER_FIELDS.includes(field) &&
    !(asideName(field) in data) &&
    !(isObject(value) && Object.values(value).every(isObject));
  return Object.fromEntries(
    Object.entries(data).map(([field, value]) => [isForeign(field, value) ? asideName(field) : field, value]),
  );
}

export function foreignFieldWarnings(model: ModelDocument): Problem[] {
  return LATER_FIELDS.filter((field) => asideName(field) in model).map((field) => ({
    severity: "warning",
    path: [],
    cause: `The file's "${field}" is not an object of objects by name, so it is kept as "${asideName(field)}".`,
    cure: `If it is meant for Tickloom, write it as "${field}": { "name": { … } }. Otherwise give it another name.`,
  }));
}

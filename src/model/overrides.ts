import { didYouMean, quoteAll } from "../text/wording";
import type { Json, ModelDocument } from "./document";
import { ModelError } from "./problem";

/** The model with other values for some of its parameters. */
export function withParameters(model: ModelDocument, values: ReadonlyMap<string, Json>): ModelDocument {
  const known = Object.keys(model.parameters ?? {});
  for (const name of values.keys()) {
    if (known.includes(name)) continue;
    throw new ModelError({
      cause: `The model has no parameter "${name}".`,
      cure: didYouMean(name, known) ?? (known.length > 0 ? `It has ${quoteAll(known)}.` : "It has none at all."),
    });
  }
  return { ...model, parameters: { ...model.parameters, ...Object.fromEntries(values) } };
}

/** A value as typed on a command line or in a field: a number, JSON, or else the text itself. */
export function parseTypedValue(text: string): Json {
  const trimmed = text.trim();
  if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(trimmed) && Number.isFinite(Number(trimmed))) return Number(trimmed);
  try {
    // JSON could not store a number that has overflowed.
    return JSON.parse(trimmed, (_, value: Json) =>
      typeof value === "number" && !Number.isFinite(value) ? `=${value}` : value,
    ) as Json;
  } catch {
    return text;
  }
}

import type { Json, ModelDocument } from "../../model/document";
import { ModelError } from "../../model/problem";
import { DEEPEST_JSON, parseModel } from "../../model/read";
import { describeValue, didYouMean, quoteAll } from "../../text/wording";

export type Rule = [isFit: (value: unknown) => boolean, wanted: string];

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  // Not by its prototype, which differs in a test runner's own realm.
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Names the class of an object, since a `Map` or a `Promise` would print as `{}`. */
export function describeArgument(value: unknown): string {
  if (typeof value !== "object" || value === null || Array.isArray(value) || isPlainObject(value))
    return describeValue(value);
  return `an object of the class ${Object.prototype.toString.call(value).slice("[object ".length, -1)}`;
}

export function checkOptions(callee: string, options: unknown, rules: Record<string, Rule>): void {
  const known = Object.keys(rules);
  if (!isPlainObject(options))
    throw new ModelError({
      cause: `The options of ${callee} are ${describeArgument(options)}.`,
      cure: `Give an object with ${quoteAll(known, "or")}.`,
    });
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name))
      throw new ModelError({
        cause: `${callee} has no option "${name}".`,
        cure: didYouMean(name, known) ?? `It has ${quoteAll(known)}.`,
      });
    const [isFit, wanted] = rules[name];
    if (value !== undefined && !isFit(value))
      throw new ModelError({
        cause: `The option "${name}" of ${callee} is ${describeArgument(value)}.`,
        cure: `It must be ${wanted}.`,
      });
  }
}

/** A copy that a file could hold. It refuses what `JSON.stringify` would turn into something else. */
export function copyAsJson(value: unknown, place: string, holders: readonly unknown[] = []): Json {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
    return value as Json;
  if (holders.includes(value) || holders.length > DEEPEST_JSON)
    throw new ModelError({ cause: `${place} holds itself, or is nested too deeply.`, cure: "Give plain data." });
  const within = [...holders, value];
  if (Array.isArray(value)) return Array.from(value, (item, index) => copyAsJson(item, `${place}[${index}]`, within));
  if (isPlainObject(value)) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.fromEntries(fields.map(([key, field]) => [key, copyAsJson(field, `${place}.${key}`, within)]));
  }
  throw new ModelError({
    cause: `${place} is ${describeArgument(value)}, which a model cannot hold.`,
    cure:
      value === Infinity || value === -Infinity
        ? `Write it as the expression "=${value}".`
        : "Give a finite number, a text, true, false, null, or an array or a plain object of these.",
  });
}

/** Checks an object as if it were a file. */
export function copyAsDocument(source: object): ModelDocument {
  const text = JSON.stringify(copyAsJson(source, "model"));
  try {
    return parseModel(text, "");
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    // The caller has never seen that text, so its lines would say nothing.
    throw new ModelError(error.problems.map(({ file, line, column, ...rest }) => rest));
  }
}

import { type Json, own } from "../model/document";
import type { Names } from "../model/expression/evaluate";
import { ModelError } from "../model/problem";
import { describeValue, didYouMean, quoteAll } from "../text/wording";
import { param, type Param, type ParamInfo, type ParamTable, type ValuesOf } from "./params";

function readRow(row: Json, place: string, columns: ParamTable, scope: Names): Record<string, unknown> {
  const names = Object.keys(columns);
  if (typeof row !== "object" || row === null || Array.isArray(row)) {
    throw new ModelError({
      cause: `${place} is ${describeValue(row)}.`,
      cure: `It must be an object with ${quoteAll(names)}.`,
    });
  }
  for (const name of Object.keys(row).filter((given) => !names.includes(given))) {
    throw new ModelError({
      cause: `${place} has an unknown field "${name}".`,
      cure: didYouMean(name, names) ?? `The fields are ${quoteAll(names)}.`,
    });
  }
  const cells = Object.entries(columns).map(([name, column]) => {
    const given = own(row, name) ?? undefined;
    const value = given === undefined ? undefined : column.read(given, scope);
    if (value !== undefined || (given === undefined && column.isOptional)) return [name, value] as const;
    throw new ModelError({
      cause: `${place}: its ${name} is ${given === undefined ? "missing" : describeValue(given)}.`,
      cure: `It must be ${column.wanted}.`,
    });
  });
  return Object.fromEntries(cells);
}

/** A list of objects with the same fields. The first column names the row. */
export function table<Columns extends ParamTable>(
  info: ParamInfo<never> & { noun: string; columns: Columns },
): Param<ValuesOf<Columns>[]> {
  const wanted = `a list of objects with ${quoteAll(Object.keys(info.columns))}`;
  const noun = info.noun[0].toUpperCase() + info.noun.slice(1);
  return param("table", wanted, { default: [], ...info }, (value, scope) =>
    Array.isArray(value)
      ? value.map((row, index) => readRow(row, `${noun} ${index + 1}`, info.columns, scope) as ValuesOf<Columns>)
      : undefined,
  );
}

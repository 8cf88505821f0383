import type { Json } from "../../model/document";
import { inlineJson } from "../../model/write";
import { looksLikeRange } from "../../run/sweep/plan";
import { fromFieldText, toFieldText } from "../inspector/field-text";

// Between a list of values and the text in its field, as `2 ms, 4 ms` or `CAN, TDMA` or `[1, 2], [3, 4]`.

const TOKEN = /"(?:[^"\\]|\\.)*"|[^]/g;

/** Undefined if a bracket or a quotation mark is not closed. */
function splitAtCommas(text: string): string[] | undefined {
  const items = [""];
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    if (depth < 0 || token === '"') return undefined;
    if (depth === 0 && (token === "," || token === "\n")) items.push("");
    else items[items.length - 1] += token;
  }
  return depth === 0 ? items : undefined;
}

/** @param names The model's parameters, which make an item an expression. */
export function parseValueList(text: string, names: readonly string[]): Json[] | undefined {
  // Numbers with only spaces between them are several values here. A vector has brackets.
  const items = splitAtCommas(text)?.flatMap((item) =>
    /^\s*([-+]?[\d.]+(e[-+]?\d+)?(\s+|$))+$/i.test(item) ? item.split(/\s+/) : item,
  );
  return items?.map((item) => fromFieldText(item, { kind: "any", names })).filter((value) => value !== undefined);
}

export function holdsRange(text: string): boolean {
  return splitAtCommas(text)?.some(looksLikeRange) ?? false;
}

export function valueListText(values: readonly Json[], names: readonly string[]): string {
  function textOf(value: Json): string {
    const text = toFieldText(value, { kind: "any", names });
    const readsBack = JSON.stringify(parseValueList(text, names)) === JSON.stringify([value]);
    return readsBack && !holdsRange(text) && !text.includes("\n") ? text : inlineJson(value);
  }
  return values.map(textOf).join(", ");
}

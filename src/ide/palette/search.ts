import { defaultFilter } from "cmdk";
import type { Json } from "../../model/document";
import { fromFieldText } from "../inspector/field-text";
import type { Entry } from "./entries";

export interface Match {
  entry: Entry;
  /** What the words after the name set: the 5 of "gain 5". */
  setting?: { param: string; label: string; text: string; value: Json };
}

/** From here up the query is in the name letter for letter. Below, its letters are only in order. */
const LITERAL = 1;
const FAINTEST = 0.001;
const FILE_KINDS = ["code", "data", "table", "definition"];

/** How well a name fits what is typed: 0 if not at all. */
export function matchOf(name: string, query: string): number {
  const [text, wanted] = [name.toLowerCase(), query.toLowerCase()];
  if (wanted === "") return LITERAL;
  if (text === wanted) return 4;
  if (text.startsWith(wanted)) return 3;
  if (text.includes(` ${wanted}`)) return 2;
  if (text.includes(wanted)) return LITERAL;
  const fuzzy = defaultFilter(text, wanted);
  return fuzzy < FAINTEST ? 0 : fuzzy / 2;
}

function ranked(entries: readonly Entry[], query: string): { entry: Entry; score: number }[] {
  // A title counts for more than a keyword that fits as well.
  const scoreOf = ({ title, keywords }: Entry) =>
    Math.max(1.2 * matchOf(title, query), ...keywords.map((keyword) => matchOf(keyword, query)));
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || (query === "" ? 0 : a.entry.title.length - b.entry.title.length));
}

/** The value goes to the block's first param. */
function settingOf({ definition, fragment }: Entry, text: string): Match["setting"] {
  const [param, info] = Object.entries(definition.params).at(0) ?? [];
  if (param === undefined || !info || fragment || FILE_KINDS.includes(info.kind)) return undefined;
  const value = fromFieldText(text, info);
  return value === undefined ? undefined : { param, label: info.label, text, value };
}

/** The entries that fit, the best first. Words that are no part of a name are a value. */
export function searchEntries(entries: readonly Entry[], query: string): Match[] {
  const words = query.trim().split(/\s+/);
  const whole = ranked(entries, words.join(" "));
  const isLiteral = ({ score }: { score: number }) => score >= LITERAL;
  if (whole.some(isLiteral)) return whole.filter(isLiteral);
  for (let count = words.length - 1; count > 0; count--) {
    const text = words.slice(count).join(" ");
    const named = ranked(entries, words.slice(0, count).join(" "));
    // "trans fn" is a loose name, and not a value for "trans".
    if (whole.length > 0 && /^\p{L}+$/u.test(text) && !named.some(({ score }) => score >= 4)) continue;
    if (named.some(isLiteral) || (count === 1 && named.length > 0))
      return (named.some(isLiteral) ? named.filter(isLiteral) : named).map(({ entry }) => ({
        entry,
        setting: settingOf(entry, text),
      }));
  }
  return whole;
}

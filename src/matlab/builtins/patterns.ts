import { Cell, EMPTY, Struct, type Value } from "../values";
import { fault, option, text, texts } from "./arguments";
import { cellRow, rowOf } from "./arrays";
import { unescaped } from "./formatting";
import { changed, forEachText } from "./text";
import { type Definition, MANY, type Topic } from "./topic";

function compiled(pattern: string, ignoresCase: boolean): RegExp {
  const source = pattern.replace(/\\[^]/g, (escape) =>
    escape === "\\<" ? "\\b(?=\\w)" : escape === "\\>" ? "\\b(?<=\\w)" : escape,
  );
  try {
    return new RegExp(source, ignoresCase ? "gsi" : "gs");
  } catch {
    throw fault(`'${pattern}' is no regular expression that Tickloom knows.`, "Check its brackets and backslashes.");
  }
}

const matchesOf = (within: string, pattern: RegExp, isOnce: boolean): RegExpExecArray[] =>
  [...within.matchAll(pattern)].filter(([all]) => all !== "").slice(0, isOnce ? 1 : undefined);

const RESULTS = ["start", "end", "match", "tokens", "names", "split"] as const;

function resultOf(kind: (typeof RESULTS)[number], within: string, matches: RegExpExecArray[], isOnce: boolean): Value {
  const listed = (items: Value[], none: Value) =>
    isOnce ? (items[0] ?? none) : items.length > 0 ? cellRow(items) : new Cell(0, 0, []);
  const ends = matches.map((match) => match.index + match[0].length);
  switch (kind) {
    case "start":
    case "end":
      return matches.length === 0 ? EMPTY : rowOf(kind === "end" ? ends : matches.map(({ index }) => index + 1));
    case "match":
      return listed(
        matches.map(([all]) => all),
        "",
      );
    case "tokens":
      return listed(
        matches.map((match) => cellRow(match.slice(match.length > 1 ? 1 : 0).map((token) => token ?? ""))),
        new Cell(0, 0, []),
      );
    case "names": {
      const fields = Object.keys(matches[0]?.groups ?? {});
      const values = matches.flatMap(({ groups }) => fields.map((field) => groups?.[field] ?? ""));
      return new Struct(fields, values, Math.min(matches.length, 1), matches.length);
    }
    case "split":
      return cellRow([0, ...ends].map((from, at) => within.slice(from, matches[at]?.index)));
  }
}

function searching(ignoresCase: boolean): Definition {
  const run = ([value, pattern, ...rest]: readonly Value[], wanted: number) => {
    const flags = rest.map((flag) => option(flag, [...RESULTS, "once", "ignorecase"]));
    const asked = flags.filter((flag) => flag !== "once" && flag !== "ignorecase");
    const kinds = asked.length > 0 ? asked : RESULTS.slice(0, 2);
    if (wanted > kinds.length) throw fault(`${wanted} results are asked for.`, "Name each, as in 'tokens', 'match'.");
    const [expression, isOnce] = [
      compiled(text(pattern), ignoresCase || flags.includes("ignorecase")),
      flags.includes("once"),
    ];
    return kinds.map((kind) =>
      forEachText(value, (within) => resultOf(kind, within, matchesOf(within, expression, isOnce), isOnce)),
    );
  };
  return [2, MANY, run, RESULTS.length];
}

function regexprep([value, patterns, replacements, ...rest]: readonly Value[]): Value {
  const flags = rest.map((flag) => option(flag, ["once", "ignorecase"]));
  const substitute = (within: string, pattern: string, at: number) => {
    const template = texts(replacements)[at] ?? text(replacements);
    let [result, from] = ["", 0];
    for (const match of matchesOf(within, compiled(pattern, flags.includes("ignorecase")), flags.includes("once"))) {
      const filled = template.replace(/\$(\d)|\\(.)/g, (all, token?: string) =>
        token ? (match[Number(token)] ?? "") : unescaped(all).slice(-1),
      );
      result += within.slice(from, match.index) + filled;
      from = match.index + match[0].length;
    }
    return result + within.slice(from);
  };
  return changed(value, (within) => texts(patterns).reduce(substitute, within));
}

export const PATTERNS: Topic = {
  title: "Regular expressions",
  note: "Patterns are read as JavaScript's, with `\\<` and `\\>` added.",
  functions: { regexp: searching(false), regexpi: searching(true), regexprep: [3, 5, regexprep] },
};

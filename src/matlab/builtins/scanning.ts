import { MatlabError } from "../error";
import type { Session } from "../host";
import { textOf } from "../runtime/strings";
import { Cell, EMPTY, type Value } from "../values";
import { countOf, realList, text, whole, wrong } from "./arguments";
import { built, ofComplex } from "./arrays";
import { unescaped } from "./formatting";
import type { Topic } from "./topic";

const DECIMAL = "(?:(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[ed][-+]?\\d+)?|inf|nan)";
const FLOAT = new RegExp(`^[-+]?${DECIMAL}`, "i");
const COMPLEX = new RegExp(`^(?:([-+]?${DECIMAL})(?![ij.\\d]))?(?:([-+]?${DECIMAL}?)\\*?[ij])?$`, "i");
const FIELD = /%%|%(\*?)(\d*)[lh]?([diuoxfegsc]|\[\^?\]?[^\]]*\])|\s+|[^]/g;

const decimal = (written: string): number => Number(written.replace(/d/i, "e").replace(/inf/i, "Infinity"));

/** The start of `input` that a field of this kind takes. */
function matched(kind: string, input: string): string | undefined {
  if (kind === "c") return input || undefined;
  if (kind === "s") return /^\S+/.exec(input)?.[0];
  if ("feg".includes(kind)) return FLOAT.exec(input)?.[0];
  if (kind === "i") return /^[-+]?(?:0x[\da-f]+|0[0-7]*|\d+)/i.exec(input)?.[0];
  if (!kind.startsWith("["))
    return (kind === "x" ? /^(0x)?[\da-f]+/i : kind === "o" ? /^[0-7]+/ : /^[-+]?\d+/).exec(input)?.[0];
  const isNegated = kind[1] === "^";
  const ranges = [...kind.slice(isNegated ? 2 : 1, -1).matchAll(/([^])(?:-([^]))?/g)];
  const end = input
    .split("")
    .findIndex((letter) => ranges.some(([, from, to = from]) => letter >= from && letter <= to) === isNegated);
  return (end < 0 ? input : input.slice(0, end)) || undefined;
}

function numberIn(kind: string, written: string): number {
  const base = kind === "i" ? /^[-+]?(0x|0)?/i.exec(written)?.[1]?.toLowerCase() : kind;
  if (base === "x" || base === "0x") return parseInt(written, 16);
  return base === "o" || base === "0" ? parseInt(written, 8) : decimal(written);
}

function sscanf([source, format, shape = Infinity]: readonly Value[]): Value[] {
  const [rows, columns] = realList(shape).map((length) => (length === Infinity ? length : whole(length, 1)));
  if (countOf(shape) > 2 || rows === undefined || (columns !== undefined && rows === Infinity))
    throw wrong(shape, "a count, or [rows columns]");
  const pieces = [...unescaped(text(format)).matchAll(FIELD)];
  const most = rows * (columns ?? 1);
  const found: number[] = [];
  let [rest, count] = [text(source), 0];
  const step = ([all, skips, width, kind]: RegExpMatchArray): boolean => {
    if (kind === undefined ? !all.trim() : kind !== "c" && !kind.startsWith("[")) rest = rest.trimStart();
    const literal = all === "%%" ? "%" : all.trim();
    const taken = kind
      ? matched(kind, rest.slice(0, Number(width) || (kind === "c" ? 1 : undefined)))
      : rest.startsWith(literal)
        ? literal
        : undefined;
    if (taken === undefined || found.length >= most) return false;
    rest = rest.slice(taken.length);
    if (!kind || skips) return true;
    count++;
    if (/^[sc[]/.test(kind)) for (let at = 0; at < taken.length; at++) found.push(taken.charCodeAt(at));
    else found.push(numberIn(kind, taken));
    return true;
  };
  for (let before = Infinity; rest.length < before;) {
    before = rest.length;
    if (!pieces.every(step)) break;
  }
  const kept = pieces.filter(([, skips, , kind]) => kind && !skips);
  const isText = kept.length > 0 && kept.every(([, , , kind]) => /^[sc[]/.test(kind));
  const height = columns === undefined ? (isText ? 1 : found.length) : Math.min(rows, found.length);
  const size = found.length === 0 ? [0, 0] : [height, Math.ceil(found.length / height)];
  return [built(size[0], size[1], (at) => found[at] ?? 0, isText ? "char" : "double"), count];
}

function parsed(value: Value): [re: number, im: number] {
  const written = textOf(value)
    ?.trim()
    .replaceAll(",", "")
    .replace(/\s*([-+])\s*/g, "$1");
  const [, re, im] = (written && COMPLEX.exec(written)) || [undefined, "nan"];
  return [re === undefined ? 0 : decimal(re), im === undefined ? 0 : decimal(/^[-+]?$/.test(im) ? `${im}1` : im)];
}

function str2double([value]: readonly Value[]): Value {
  return value instanceof Cell
    ? ofComplex(value.rows, value.columns, value.items.map(parsed))
    : ofComplex(1, 1, [parsed(value)]);
}

function str2num([value]: readonly Value[], _: number, session: Session): Value[] {
  const source = `@() [${text(value)}]`;
  try {
    const handle = session.call("str2func", [source], 1) as Value;
    return [...[session.call(handle, [], 1) ?? EMPTY].flat().slice(0, 1), true];
  } catch (error) {
    if (error instanceof MatlabError && !error.details.isUnsupported) return [EMPTY, false];
    throw error;
  }
}

export const SCANNING: Topic = {
  title: "Reading numbers from text",
  functions: { sscanf: [2, 3, sscanf, 2], str2double: [1, 1, str2double], str2num: [1, 1, str2num, 2] },
};

// The tree that both XML and the text of a .mdl are parsed into.
import { ModelError } from "../../model/problem";

/** A file, or one part of a package. */
export interface Source {
  file: string;
  text: string;
  firstLine: number;
}

export interface Place {
  source: Source;
  offset: number;
}

/** An element of XML, or a `Kind { }` of text. */
export interface Section extends Place {
  kind: string;
  /** Its attributes and `P`s, or its keys without a leading "$". Of two with one name, the first. */
  values: Map<string, string>;
  children: Section[];
  /** What an element without children holds. */
  text: string;
}

export const DEEPEST_SECTION = 500;

export function damaged({ source, offset }: Place, cause: string, cure = "Get a whole copy of the file."): ModelError {
  const line = source.firstLine + source.text.slice(0, offset).split("\n").length - 1;
  return new ModelError({ file: source.file, line, cause, cure });
}

export function nestedTooDeeply(place: Place): ModelError {
  return damaged(place, `The file is nested more than ${DEEPEST_SECTION} levels deep, which is the limit.`);
}

export function newSection(kind: string, { source, offset }: Place, text = ""): Section {
  return { kind, source, offset, values: new Map(), children: [], text };
}

export function childrenOf(section: Section | undefined, kind: string): Section[] {
  return section?.children.filter((child) => child.kind === kind) ?? [];
}

export function childOf(section: Section | undefined, kind: string): Section | undefined {
  return section?.children.find((child) => child.kind === kind);
}

/** The section and all within it that pass the test, in the order of the file. */
export function findAll(section: Section | undefined, isWanted: (section: Section) => boolean): Section[] {
  const found: Section[] = [];
  const visit = (each: Section): void => {
    if (isWanted(each)) found.push(each);
    each.children.forEach(visit);
  };
  if (section) visit(section);
  return found;
}

/** A value that some releases write as an element of its own. */
export function valueOf(section: Section, name: string): string | undefined {
  return section.values.get(name) ?? childOf(section, name)?.text;
}

export function classOf(section: Section): string {
  return section.values.get("ClassName") ?? section.kind;
}

/** The numbers of `[1, 2; 3]`. Undefined if it holds anything else. */
export function numbersIn(list: string | undefined): number[] | undefined {
  const numbers = list?.match(/[^\s,;[\]]+/g)?.map(Number) ?? [];
  return list !== undefined && numbers.every(Number.isFinite) ? numbers : undefined;
}

export function onOneLine(name: string): string {
  return name.replace(/\r\n|[\r\n]/g, " ");
}

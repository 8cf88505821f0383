import type { Branch, Held, State, Term } from "../blocks/terms";
import type { Code } from "../sim/continuous/equations";
import type { HeldSignal } from "../sim/ports/signal";
import { coneOf } from "./signals";

/** How the code at hand gets at what is no formula. */
export interface Spelling {
  signalOf(term: Held): HeldSignal;
  state(term: State, listing: Listing): string;
  side?(term: Branch, test: string, listing: Listing): string;
}

/** V8 does not optimise a function of over 60 kB of bytecode, and is slow to optimise one near that. */
const MOST_CHARACTERS = 16_000;

/** Straight-line code for some terms, and the objects that it refers to. It finds the time in `t`. */
export class Listing {
  private readonly objects: Code["objects"] = {};
  private readonly objectNames = new Map<unknown, string>();
  /** The variable `v7` is the value of line 7. */
  private readonly lines: { text: string; isValue: boolean }[] = [];

  /** `use` gives the statement for each of the terms. That comes at once, so that few values are alive at a time. */
  constructor(
    private readonly spelling: Spelling,
    terms: readonly Term[],
    use: (name: string, index: number) => string,
  ) {
    const places = new Map<Term, number[]>(terms.map((term) => [term, []]));
    terms.forEach((term, index) => places.get(term)?.push(index));
    const names = new Map<Term, string>();
    for (const term of coneOf(terms)) {
      const name = this.name(
        term,
        term.args.map((argument) => names.get(argument) ?? ""),
      );
      names.set(term, name);
      for (const index of places.get(term) ?? []) this.lines.push({ text: use(name, index), isValue: false });
    }
  }

  capture(object: unknown): string {
    let name = this.objectNames.get(object);
    if (!name) this.objectNames.set(object, (name = `c${this.objectNames.size}`));
    this.objects[name] = object;
    return name;
  }

  asStatements(): Code {
    return { text: this.statements(0, this.lines.length), objects: this.objects };
  }

  /** A long one is cut into several, which it calls in turn. `prelude` is a statement that each of them needs. */
  asFunction(parameters: string, prelude = ""): Code {
    const cuts = this.cuts();
    const shared = cuts.length > 2 ? this.usedAcross(cuts) : new Set<number>();
    const pieces = cuts
      .slice(1)
      .map((to, index) => `(${parameters}) => {\n${prelude}\n${this.statements(cuts[index], to, shared)}\n}`);
    if (pieces.length === 1) return { text: `return ${pieces[0]};`, objects: this.objects };
    const lines = [
      ...Array.from(shared, (line) => `let v${line};`),
      ...pieces.map((piece, index) => `const piece${index} = ${piece};`),
      `return (${parameters}) => (${pieces.map((_, index) => `piece${index}(${parameters})`).join(", ")});`,
    ];
    return { text: lines.join("\n"), objects: this.objects };
  }

  /** The first line of each piece, and the end. */
  private cuts(): number[] {
    const cuts = [0];
    let size = 0;
    this.lines.forEach(({ text }, line) => {
      if (size > MOST_CHARACTERS) {
        cuts.push(line);
        size = 0;
      }
      size += text.length;
    });
    return [...cuts, this.lines.length];
  }

  /** The lines whose values a later piece reads. */
  private usedAcross(cuts: readonly number[]): Set<number> {
    const shared = new Set<number>();
    cuts.forEach((from, index) => {
      for (const { text } of this.lines.slice(from, cuts[index + 1])) {
        for (const [, line] of text.matchAll(/\bv(\d+)/g)) if (Number(line) < from) shared.add(Number(line));
      }
    });
    return shared;
  }

  private statements(from: number, to: number, shared?: ReadonlySet<number>): string {
    const statement = (text: string, line: number) => `${shared?.has(line) ? "" : "const "}v${line} = ${text};`;
    return this.lines
      .slice(from, to)
      .map(({ text, isValue }, index) => (isValue ? statement(text, from + index) : text))
      .join("\n");
  }

  private name(term: Term, args: readonly string[]): string {
    switch (term.kind) {
      case "constant":
        return term.tuned
          ? this.bind(`${this.capture(term.tuned.signal.values)}[${term.tuned.element}]`)
          : `(${term.value})`;
      case "captured":
        return this.capture(term.value);
      case "pending":
      case "link":
        return args[0] ?? "";
      case "time":
        return "t";
      case "held":
        return this.bind(`${this.capture(this.spelling.signalOf(term).values)}[${term.element}]`);
      case "state":
        return this.bind(this.spelling.state(term, this));
      case "formula":
        return this.bind(term.parts.map((part, index) => part + (args[index] ?? "")).join(""));
      case "branch": {
        const test = `${args[0]} >= 0`;
        return this.bind(`${this.spelling.side?.(term, test, this) ?? test} ? ${args[1]} : ${args[2]}`);
      }
    }
  }

  private bind(text: string): string {
    return `v${this.lines.push({ text, isValue: true }) - 1}`;
  }
}

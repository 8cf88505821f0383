import { LIMITS } from "../limits";
import { ModelError } from "../problem";

export type Expression =
  | { kind: "literal"; value: number | string }
  | { kind: "name"; name: string }
  | { kind: "list"; items: Expression[] }
  /** `occurrence` counts the earlier calls of that function in the text. */
  | { kind: "call"; name: string; args: Expression[]; occurrence?: number }
  | { kind: "index"; list: Expression; index: Expression }
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "choice"; condition: Expression; ifTrue: Expression; ifFalse: Expression };

export const NAME_PATTERN = /^[\p{L}_][\p{L}\d_]*$/u;

const TOKEN =
  /\s*(?:(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?<name>[\p{L}_][\p{L}\d_]*)|(?<text>"[^"]*"|'[^']*')|\*\*|[<>]=|[=!]==?|&&|\|\||\S)/guy;

/** Loosest first. */
const BINARY_LEVELS = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]];
const SPELLINGS = new Map([
  ["**", "^"],
  ["===", "=="],
  ["!==", "!="],
]);
const CURES = new Map([
  [",", "Write decimals with a point, and a list in brackets."],
  ["{", 'An object must be exact JSON, like { "period": "=h", "gains": [1, 2] }, with no comma after its last field.'],
]);

interface Token {
  kind: "number" | "name" | "text" | "symbol";
  text: string;
}

function tokenize(source: string): Token[] {
  return Array.from(source.matchAll(TOKEN), ({ 0: whole, groups }, count) => {
    if (count >= LIMITS.tokens) throw tooLong();
    const kind = (["number", "name", "text"] as const).find((name) => groups?.[name] !== undefined) ?? "symbol";
    return { kind, text: SPELLINGS.get(whole.trim()) ?? whole.trim() };
  });
}

class Parser {
  private next = 0;
  private depth = 0;
  private readonly calls = new Map<string, number>();

  constructor(private readonly tokens: Token[]) {}

  whole(): Expression {
    const expression = this.choice();
    if (this.next < this.tokens.length) throw this.unexpected("an operator");
    return expression;
  }

  private choice(): Expression {
    const condition = this.binary(0);
    if (!this.accept("?")) return condition;
    const ifTrue = this.choice();
    this.expect(":");
    return { kind: "choice", condition, ifTrue, ifFalse: this.choice() };
  }

  private binary(level: number): Expression {
    if (level === BINARY_LEVELS.length) return this.unary();
    let left = this.binary(level + 1);
    for (let operator; (operator = this.accept(...BINARY_LEVELS[level]));) {
      left = { kind: "binary", operator, left, right: this.binary(level + 1) };
    }
    return left;
  }

  private unary(): Expression {
    if (++this.depth > LIMITS.valueDepth) throw tooLong();
    const operator = this.accept("-", "+", "!");
    const expression: Expression = operator ? { kind: "unary", operator, operand: this.unary() } : this.power();
    this.depth--;
    return expression;
  }

  /** As in mathematics: -2^2 is −4, and 2^3^2 is 2^9. */
  private power(): Expression {
    let base = this.primary();
    while (this.accept("[")) {
      base = { kind: "index", list: base, index: this.choice() };
      this.expect("]");
    }
    return this.accept("^") ? { kind: "binary", operator: "^", left: base, right: this.unary() } : base;
  }

  private primary(): Expression {
    if (this.accept("[")) return { kind: "list", items: this.itemsUntil("]") };
    if (this.accept("(")) {
      const inner = this.choice();
      this.expect(")");
      return inner;
    }
    const token = this.tokens.at(this.next);
    if (!token || token.kind === "symbol") throw this.unexpected("a number or a name");
    this.next++;
    if (token.kind === "number") return { kind: "literal", value: Number(token.text) };
    if (token.kind === "text") return { kind: "literal", value: token.text.slice(1, -1) };
    const name = token.text;
    if (!this.accept("(")) return { kind: "name", name };
    const occurrence = this.calls.get(name) ?? 0;
    this.calls.set(name, occurrence + 1);
    return { kind: "call", name, args: this.itemsUntil(")"), occurrence };
  }

  private itemsUntil(closing: string): Expression[] {
    const items: Expression[] = [];
    while (!this.accept(closing)) {
      if (items.length > 0 && !this.accept(",")) throw this.unexpected(`"," or "${closing}"`);
      items.push(this.choice());
    }
    return items;
  }

  private accept(...symbols: string[]): string | undefined {
    const token = this.tokens.at(this.next);
    if (token?.kind !== "symbol" || !symbols.includes(token.text)) return undefined;
    this.next++;
    return token.text;
  }

  private expect(symbol: string): void {
    if (!this.accept(symbol)) throw this.unexpected(`"${symbol}"`);
  }

  private unexpected(wanted: string): ModelError {
    const token = this.tokens.at(this.next);
    return new ModelError({
      cause: token ? `it has "${token.text}" where ${wanted} belongs.` : `it ends where ${wanted} belongs.`,
      cure: CURES.get(token?.text ?? "") ?? "Write it like =2 * h + 0.5, or =[1, 2, k].",
    });
  }
}

function tooLong(): ModelError {
  return new ModelError({ cause: "it is too long or nested too deeply.", cure: "Split it among several parameters." });
}

/** Throws a `ModelError` whose cause is the second half of a sentence about the expression. */
export function parseExpression(source: string): Expression {
  return new Parser(tokenize(source)).whole();
}

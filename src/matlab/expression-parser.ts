import type { Token } from "./lexer";
import { type Expression, IGNORED, type Reference, type Suffix, syntaxError } from "./syntax";

const DEEPEST_NESTING = 64;

const level = (operators: Record<string, string>) => new Map(Object.entries(operators));
/** From the loosest to the tightest. Ranges come between the two lists. */
const LOGICAL_LEVELS = [
  level({ "||": "orElse" }),
  level({ "&&": "andThen" }),
  level({ "|": "or" }),
  level({ "&": "and" }),
  level({ "==": "eq", "~=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge" }),
];
const ARITHMETIC_LEVELS = [
  level({ "+": "plus", "-": "minus" }),
  level({ "*": "mtimes", "/": "mrdivide", "\\": "mldivide", ".*": "times", "./": "rdivide", ".\\": "ldivide" }),
];
const PREFIXES = level({ "-": "uminus", "+": "uplus", "~": "not" });
const POWERS = level({ "^": "mpower", ".^": "power" });
const TRANSPOSES = level({ "'": "ctranspose", ".'": "transpose" });

function spelled({ kind, text }: Token): string {
  if (kind === "text") return `'${text.replaceAll("'", "''")}'`;
  return kind === "string" ? `"${text.replaceAll('"', '""')}"` : kind === "newline" ? ";" : text;
}

export class ExpressionParser {
  protected at = 0;
  private depth = 0;
  private subscriptDepth = 0;

  constructor(
    protected readonly tokens: readonly Token[],
    protected readonly file: string | undefined,
  ) {}

  protected get next(): Token {
    return this.tokens[this.at];
  }

  protected fail(cause: string, cure?: string, line = this.next.line): never {
    throw syntaxError(this.file, line, cause, cure);
  }

  protected unexpected(wanted: string): never {
    const { kind, text } = this.next;
    const found =
      kind === "finish" ? "the code ends" : kind === "newline" ? "the line ends" : `there is "${text.slice(0, 40)}"`;
    return this.fail(
      `${wanted} is expected, but ${found}.`,
      kind === "mark" && text === "=" ? "To compare, write ==." : undefined,
    );
  }

  /** Whether a mark or a keyword is next. */
  protected sees(text: string, ahead = 0): boolean {
    const token = this.tokens.at(this.at + ahead);
    return token?.text === text && (token.kind === "mark" || token.kind === "keyword");
  }

  protected accept(text: string): boolean {
    if (!this.sees(text)) return false;
    this.at++;
    return true;
  }

  protected acceptKind(kind: Token["kind"]): Token | undefined {
    return this.next.kind === kind ? this.tokens[this.at++] : undefined;
  }

  protected expect(text: string): void {
    if (!this.accept(text)) this.unexpected(`"${text}"`);
  }

  protected name(): string {
    return this.acceptKind("name")?.text ?? this.unexpected("A name");
  }

  protected nested<Node>(parse: () => Node): Node {
    if (++this.depth > DEEPEST_NESTING)
      this.fail(`The code is nested more than ${DEEPEST_NESTING} deep.`, "Split it up.");
    const node = parse();
    this.depth--;
    return node;
  }

  /** What stands between commas, up to the closing mark. */
  protected listUntil<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(closer)) {
      if (items.length > 0 && !this.accept(",")) this.unexpected(`"," or "${closer}"`);
      items.push(item());
    }
    return items;
  }

  protected inputs(): string[] {
    return this.listUntil(")", () => (this.accept(IGNORED) ? IGNORED : this.name()));
  }

  protected expression(): Expression {
    return this.nested(() => this.chain(LOGICAL_LEVELS, 0, () => this.range()));
  }

  private operatorIn(operators: ReadonlyMap<string, string>): string | undefined {
    const operator = this.next.kind === "mark" ? operators.get(this.next.text) : undefined;
    if (operator) this.at++;
    return operator;
  }

  private chain(levels: readonly ReadonlyMap<string, string>[], at: number, operand: () => Expression): Expression {
    if (at === levels.length) return operand();
    let left = this.chain(levels, at + 1, operand);
    for (let operator; (operator = this.operatorIn(levels[at]));)
      left = { kind: "binary", operator, left, right: this.chain(levels, at + 1, operand) };
    return left;
  }

  private range(): Expression {
    const sum = () => this.chain(ARITHMETIC_LEVELS, 0, () => this.signed(() => this.power()));
    let start = sum();
    while (this.accept(":")) {
      const second = sum();
      start = this.accept(":")
        ? { kind: "range", start, step: second, stop: sum() }
        : { kind: "range", start, stop: second };
    }
    return start;
  }

  private signed(operand: () => Expression): Expression {
    const operator = this.operatorIn(PREFIXES);
    return operator ? { kind: "unary", operator, operand: this.nested(() => this.signed(operand)) } : operand();
  }

  private power(): Expression {
    for (let left = this.primary(); ;) {
      const transpose = this.operatorIn(TRANSPOSES);
      const power = transpose ? undefined : this.operatorIn(POWERS);
      if (transpose) left = { kind: "unary", operator: transpose, operand: left };
      else if (power) left = { kind: "binary", operator: power, left, right: this.signed(() => this.primary()) };
      else return left;
    }
  }

  private primary(): Expression {
    const { kind, text } = this.next;
    if (kind === "name") return this.reference();
    if (this.acceptKind("number")) {
      const digits = /^0[xb]/i.test(text) ? text : text.replace(/[ij]$/i, "").replace(/d/i, "e");
      return { kind: "number", value: Number(digits), isImaginary: /[ij]$/i.test(text) };
    }
    if (this.acceptKind("text")) return { kind: "text", value: text };
    if (this.acceptKind("string")) return { kind: "string", value: text };
    if (this.subscriptDepth > 0 && this.accept("end")) return { kind: "end" };
    if (this.accept("[")) return { kind: "matrix", rows: this.rows("]") };
    if (this.accept("{")) return { kind: "cell", rows: this.rows("}") };
    if (this.sees("@")) return this.handle();
    if (!this.accept("(")) this.unexpected("A value");
    const inner = this.expression();
    this.expect(")");
    return { kind: "group", inner };
  }

  private rows(closer: string): Expression[][] {
    const rows: Expression[][] = [[]];
    for (let isSeparated = true; !this.accept(closer);) {
      const endsRow = this.accept(";") || this.acceptKind("newline") !== undefined;
      if (endsRow) rows.push([]);
      if (endsRow || this.accept(",")) isSeparated = true;
      else {
        if (!isSeparated) this.unexpected(`"," or "${closer}"`);
        rows[rows.length - 1].push(this.expression());
        isSeparated = false;
      }
    }
    return rows.filter((row) => row.length > 0);
  }

  /** The one package that there is has its functions by their dotted names. */
  private dottedName(): string {
    const name = this.name();
    if (name !== "containers" || !this.sees(".") || this.tokens[this.at + 1].text !== "Map") return name;
    this.at += 2;
    return "containers.Map";
  }

  private handle(): Expression {
    const { line } = this.next;
    const start = this.at++;
    if (!this.accept("(")) return { kind: "handle", name: this.dottedName(), line };
    const inputs = this.inputs();
    const outerDepth = this.subscriptDepth;
    this.subscriptDepth = 0;
    const body = this.expression();
    this.subscriptDepth = outerDepth;
    return { kind: "anonymous", inputs, body, text: this.tokens.slice(start, this.at).map(spelled).join("") };
  }

  protected reference(): Reference {
    const { line } = this.next;
    const name = this.dottedName();
    const suffixes: Suffix[] = [];
    for (;;) {
      if (this.accept("(")) suffixes.push({ kind: "parentheses", args: this.subscripts(")") });
      else if (this.accept("{")) suffixes.push({ kind: "braces", args: this.subscripts("}") });
      else if (this.accept(".")) suffixes.push(this.field());
      else return { kind: "reference", name, line, suffixes };
    }
  }

  private field(): Suffix {
    if (!this.accept("(")) return { kind: "field", name: this.name() };
    const name = this.expression();
    this.expect(")");
    return { kind: "dynamicField", name };
  }

  private subscripts(closer: string): Expression[] {
    this.subscriptDepth++;
    const args = this.listUntil<Expression[]>(closer, () => {
      // Name=Value is short for 'Name', Value.
      if (this.next.kind === "name" && this.sees("=", 1)) {
        const value = this.name();
        this.at++;
        return [{ kind: "text", value }, this.expression()];
      }
      const isColon = (this.sees(",", 1) || this.sees(closer, 1)) && this.accept(":");
      return [isColon ? { kind: "colon" } : this.expression()];
    });
    this.subscriptDepth--;
    return args.flat();
  }
}

import { rememberingFiles } from "../text/file-memory";
import { ExpressionParser } from "./expression-parser";
import { kindOf, tokensOf } from "./lexer";
import {
  type Branch,
  type Definition,
  type Expression,
  IGNORED,
  type Program,
  type Reference,
  type Statement,
  unsupportedSyntax,
} from "./syntax";

const BLOCK_ENDS = ["end", "else", "elseif", "case", "otherwise", "catch", "function"];

class Parser extends ExpressionParser {
  private loopDepth = 0;
  private functionDepth = 0;
  private hasNesting = false;

  program(): Pick<Program, "body" | "functions"> {
    const body = this.block();
    const functions: Definition[] = [];
    let isAnyOpen = false;
    while (this.sees("function")) {
      const definition = this.definition();
      if (functions.some(({ name }, at) => at > 0 && name === definition.name))
        this.fail(`There is a function "${definition.name}" already.`, "Rename one of them.", definition.line);
      functions.push(definition);
      const isClosed = this.accept("end");
      isAnyOpen ||= !isClosed;
      this.skipSeparators();
      // Only now does it show that the functions without an end had others inside them.
      if (isClosed && isAnyOpen && !this.hasNesting && this.next.kind !== "finish" && !this.sees("function")) {
        this.hasNesting = true;
        this.at = 0;
        return this.program();
      }
    }
    if (this.next.kind !== "finish") {
      if (this.next.kind === "keyword" && BLOCK_ENDS.includes(this.next.text))
        this.fail(`This "${this.next.text}" belongs to nothing.`);
      this.fail("This statement is outside any function.", 'Look for an "end" too many above it.');
    }
    return { body, functions };
  }

  wholeExpression(): Expression {
    this.skipSeparators();
    const expression = this.expression();
    this.skipSeparators();
    return this.next.kind === "finish" ? expression : this.unexpected("An operator");
  }

  private refuse(cause: string, cure: string, line: number): never {
    throw unsupportedSyntax(this.file, line, cause, cure);
  }

  private skipSeparators(): void {
    while (this.accept(";") || this.accept(",") || this.acceptKind("newline"));
  }

  private seesEndOfStatement(ahead = 0): boolean {
    const { kind } = this.tokens[this.at + ahead];
    return kind === "newline" || kind === "finish" || this.sees(";", ahead) || this.sees(",", ahead);
  }

  /** It may have an attribute, as in `arguments (Input)`. */
  private seesArgumentsBlock(): boolean {
    if (this.next.kind !== "name" || this.next.text !== "arguments") return false;
    return this.seesEndOfStatement(this.sees("(", 1) && this.sees(")", 3) ? 4 : 1);
  }

  private definition(): Definition {
    const { line } = this.tokens[this.at++];
    let outputs: string[] = [];
    if (this.accept("[")) outputs = this.listUntil("]", () => this.name());
    else if (this.next.kind === "name" && this.sees("=", 1)) outputs = [this.name()];
    if (outputs.length > 0 || this.sees("=")) this.expect("=");
    const name = this.name();
    const inputs = this.accept("(") ? this.inputs() : [];
    const twice = inputs.find((input, at) => input !== IGNORED && inputs.indexOf(input) < at);
    if (twice) this.fail(`Two inputs are called "${twice}".`, "Rename one of them.");
    this.skipSeparators();
    if (this.seesArgumentsBlock() && !inputs.includes("arguments"))
      this.refuse(
        'An "arguments" block is not supported.',
        "Remove it, and give defaults as in: if nargin < 2, gain = 1; end",
        this.next.line,
      );
    this.functionDepth++;
    let body = this.block();
    while (this.hasNesting && this.sees("function")) body = body.concat(this.nestedDefinition(body), this.block());
    this.functionDepth--;
    const last = this.sees("end")
      ? this.next
      : this.tokens.findLast(({ kind }, at) => at < this.at && kind !== "newline");
    return { name, inputs, outputs, body, line, lastLine: last?.line ?? line };
  }

  private nestedDefinition(before: readonly Statement[]): Statement {
    const { line } = this.next;
    if (this.functionDepth > 1)
      this.refuse("A function inside a nested function is not supported.", "Move it out by one level.", line);
    const definition = this.definition();
    if (before.some((other) => other.kind === "function" && other.definition.name === definition.name))
      this.fail(`There is a function "${definition.name}" already.`, "Rename one of them.", line);
    this.close("function", line);
    return { kind: "function", line, definition };
  }

  private block(): Statement[] {
    return this.nested(() => {
      const statements: Statement[] = [];
      for (
        this.skipSeparators();
        this.next.kind !== "finish" && !BLOCK_ENDS.some((word) => this.sees(word));
        this.skipSeparators()
      )
        statements.push(this.statement());
      return statements;
    });
  }

  private close(keyword: string, line: number): void {
    if (this.accept("end")) return;
    if (this.next.kind === "finish" || this.sees("function"))
      this.fail(`This "${keyword}" has no "end".`, undefined, line);
    this.unexpected(`The "end" of the "${keyword}" in line ${line}`);
  }

  private loopBody(keyword: string, line: number): Statement[] {
    this.loopDepth++;
    const body = this.block();
    this.loopDepth--;
    this.close(keyword, line);
    return body;
  }

  private branches(tested: string, untested: string): Branch[] {
    const branches: Branch[] = [];
    for (let { line } = this.next; ; { line } = this.next) {
      if (this.accept(tested)) branches.push({ line, test: this.expression(), body: this.block() });
      else return this.accept(untested) ? [...branches, { line, body: this.block() }] : branches;
    }
  }

  private statement(): Statement {
    const { kind, text: keyword, line } = this.next;
    if (kind !== "keyword") return this.simpleStatement(line);
    this.at++;
    switch (keyword) {
      case "if": {
        const branches = [{ line, test: this.expression(), body: this.block() }, ...this.branches("elseif", "else")];
        this.close(keyword, line);
        return { kind: "if", line, branches };
      }
      case "switch": {
        const subject = this.expression();
        this.skipSeparators();
        const branches = this.branches("case", "otherwise");
        this.close(keyword, line);
        return { kind: "switch", line, subject, branches };
      }
      case "for":
      case "parfor": {
        const isBracketed = this.accept("(");
        const name = this.name();
        this.expect("=");
        const values = this.expression();
        if (isBracketed) this.expect(")");
        return { kind: "for", line, name, values, body: this.loopBody(keyword, line) };
      }
      case "while":
        return { kind: "while", line, test: this.expression(), body: this.loopBody(keyword, line) };
      case "try": {
        const body = this.block();
        const handlerLine = this.next.line;
        const isNamed = this.accept("catch") && this.next.kind === "name" && this.seesEndOfStatement(1);
        const name = isNamed ? this.name() : undefined;
        const handler = { line: handlerLine, body: this.block() };
        this.close(keyword, line);
        return { kind: "try", line, body, name, handler };
      }
      case "global":
      case "persistent": {
        if (keyword === "persistent" && this.functionDepth === 0)
          this.fail("Only a function can have persistent variables.");
        if (keyword === "persistent" && this.functionDepth > 1)
          this.refuse(
            "A nested function cannot have persistent variables here.",
            "Declare them in the outer one.",
            line,
          );
        const names = [this.name()];
        while (!this.seesEndOfStatement()) names.push(this.name());
        return { kind: keyword, line, names };
      }
      case "break":
      case "continue":
        // Outside a loop, they end a script, as in the releases that TrueTime was written for.
        if (this.loopDepth === 0 && this.functionDepth > 0)
          this.fail(`This "${keyword}" is not in a loop.`, 'To leave the function, write "return".', line);
        return { kind: this.loopDepth > 0 ? keyword : "return", line };
      case "return":
        return { kind: keyword, line };
      default:
        return this.fail(`"${keyword}" cannot stand here.`, undefined, line);
    }
  }

  /** Ends a statement, and tells whether it prints. */
  private prints(): boolean {
    if (!this.seesEndOfStatement() && !BLOCK_ENDS.some((word) => this.sees(word)))
      this.unexpected("An operator or the end of the statement");
    return !this.sees(";");
  }

  private seesTargets(): boolean {
    if (!this.sees("[")) return false;
    let ahead = 1;
    for (let depth = 1; depth > 0; ahead++) depth += this.sees("[", ahead) ? 1 : this.sees("]", ahead) ? -1 : 0;
    return this.sees("=", ahead);
  }

  private targets(line: number): Reference[] {
    const targets: Reference[] = [];
    for (this.at++; !this.accept("]"); this.accept(","))
      targets.push(this.accept(IGNORED) ? { kind: "reference", name: IGNORED, line, suffixes: [] } : this.reference());
    return targets.length > 0 ? targets : this.fail("There is nothing to assign to between these brackets.");
  }

  private simpleStatement(line: number): Statement {
    if (this.tokens[this.at + 1].kind === "word") {
      const name = this.name();
      const args: Expression[] = [];
      for (let word; (word = this.acceptKind("word"));) args.push({ kind: "text", value: word.text });
      const value: Reference = { kind: "reference", name, line, suffixes: [{ kind: "parentheses", args }] };
      return { kind: "expression", line, value, prints: this.prints() };
    }
    const isBracketed = this.seesTargets();
    let targets: Reference[];
    if (isBracketed) targets = this.targets(line);
    else {
      const value = this.expression();
      if (value.kind !== "reference" || !this.sees("="))
        return { kind: "expression", line, value, prints: this.prints() };
      targets = [value];
    }
    this.expect("=");
    return { kind: "assignment", line, targets, isBracketed, value: this.expression(), prints: this.prints() };
  }
}

/** A class is not read past its first word. */
export const parse = rememberingFiles((text, file: string | undefined): Program => {
  const kind = kindOf(text);
  if (kind === "classdef") return { kind, body: [], functions: [] };
  return { kind: kind === "function" ? kind : "script", ...new Parser(tokensOf(text, file), file).program() };
});

export function parseExpression(text: string): Expression {
  return new Parser(tokensOf(text, undefined, false), undefined).wholeExpression();
}

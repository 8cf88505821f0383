import { syntaxError } from "./syntax";

export interface Token {
  /** A word is an argument in command syntax. */
  kind: "name" | "keyword" | "number" | "text" | "string" | "word" | "mark" | "newline" | "finish";
  text: string;
  line: number;
}

export const KEYWORDS: ReadonlySet<string> = new Set(
  "break case catch classdef continue else elseif end for function global if otherwise parfor persistent return switch try while".split(
    " ",
  ),
);
const BEFORE_STATEMENT = new Set(["else", "otherwise", "try"]);
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

const SPACE = /[^\S\n]*/y;
const NAME = /[A-Za-z]\w*/y;
const NUMBER =
  /0[xX][\da-fA-F]+|0[bB][01]+|(?:\d+(?:\.(?![*/\\^']|\.\.)\d*)?|\.\d+)(?:[eEdD][+-]?\d+)?(?:[ijIJ](?!\w))?/y;
const MARK = /\.[*/\\^']|[=~<>]=|&&|\|\||[-+*/\\^'<>=~&|:,;.@()[\]{}]/y;
const OPERATORS = /[-+*/\\^<>=~&|:.]+/y;
/** What, after a space in brackets, begins another element. */
const ELEMENT = /[\w"'@([{]|\.\d|~(?!=)|[-+](?!\s|\.\.\.)/y;
const REST_OF_LINE = /[^\n]*/y;

class Lexer {
  private readonly tokens: Token[] = [];
  private at = 0;
  private line = 1;
  private readonly open: { mark: string; line: number; holdsInputs: boolean }[] = [];
  /** Whether the last token can end a value. */
  private followsValue = false;
  private beginsStatement: boolean;
  /** `a -1` is a subtraction if `a` has been met before, and else a command. */
  private readonly seen = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly file: string | undefined,
    private readonly hasCommands: boolean,
  ) {
    this.beginsStatement = hasCommands;
  }

  /** Up to the end, or until `isEnough`. */
  read(isEnough: (last: Token) => boolean = () => false): Token[] {
    for (let isSpaced = false; this.at < this.text.length;) {
      if (this.take(SPACE)) isSpaced = true;
      else if (this.text[this.at] === "%") this.comment();
      else if (this.text.startsWith("...", this.at)) {
        this.continuation();
        isSpaced = true;
      } else {
        this.token(isSpaced);
        isSpaced = false;
        if (isEnough(this.tokens[this.tokens.length - 1])) return this.tokens;
      }
    }
    this.checkClosed();
    this.push("finish", "");
    return this.tokens;
  }

  private fail(cause: string, cure?: string, line = this.line): never {
    throw syntaxError(this.file, line, cause, cure);
  }

  private checkClosed(): void {
    const last = this.open.at(-1);
    if (last)
      this.fail(
        `This "${last.mark}" is not closed.`,
        `Add a "${CLOSERS[last.mark]}", or ... to go on in the next line.`,
        last.line,
      );
  }

  private peek(pattern: RegExp, at = this.at): string {
    pattern.lastIndex = at;
    return pattern.exec(this.text)?.[0] ?? "";
  }

  private take(pattern: RegExp): string {
    const found = this.peek(pattern);
    this.at += found.length;
    return found;
  }

  private push(kind: Token["kind"], text: string, endsValue = false): void {
    this.tokens.push({ kind, text, line: this.line });
    this.followsValue = endsValue;
    const isSeparator = kind === "newline" || (kind === "mark" && (text === "," || text === ";"));
    this.beginsStatement =
      this.hasCommands && this.open.length === 0 && (isSeparator || (kind === "keyword" && BEFORE_STATEMENT.has(text)));
  }

  private nextLine(): boolean {
    if (this.at >= this.text.length) return false;
    this.at++;
    this.line++;
    return true;
  }

  private comment(): void {
    const before = this.text.slice(this.text.lastIndexOf("\n", this.at) + 1, this.at);
    if (this.take(REST_OF_LINE).trim() !== "%{" || before.trim() !== "") return;
    for (let depth = 1; depth > 0 && this.nextLine();) {
      const line = this.take(REST_OF_LINE).trim();
      depth += line === "%{" ? 1 : line === "%}" ? -1 : 0;
    }
  }

  /** Lines that are only comments do not end a continued statement. */
  private continuation(): void {
    this.take(REST_OF_LINE);
    while (this.nextLine()) {
      this.take(SPACE);
      if (this.text[this.at] !== "%") return;
      this.comment();
    }
  }

  private token(isSpaced: boolean): void {
    const character = this.text[this.at];
    const inList = this.open.length > 0 && this.open.at(-1)?.mark !== "(";
    if (character === "\n") {
      if (!inList) this.checkClosed();
      this.push("newline", "");
      this.nextLine();
      return;
    }
    if (inList && isSpaced && this.followsValue && this.peek(ELEMENT)) this.push("mark", ",");
    if (character === '"' || (character === "'" && !this.followsValue))
      this.push(character === '"' ? "string" : "text", this.quoted(), true);
    else if (this.peek(NAME)) this.name();
    else if (this.peek(NUMBER)) this.push("number", this.take(NUMBER), true);
    else this.mark();
  }

  private quoted(): string {
    const quote = this.text[this.at];
    const start = ++this.at;
    for (; this.text[this.at] !== quote || this.text[++this.at] === quote; this.at++)
      if (this.at >= this.text.length || this.text[this.at] === "\n")
        this.fail("The text is not closed.", `End it with ${quote} on the same line.`);
    return this.text.slice(start, this.at - 1).replaceAll(quote + quote, quote);
  }

  private name(): void {
    const name = this.take(NAME);
    const last = this.tokens.at(-1);
    if (KEYWORDS.has(name) && !(last?.kind === "mark" && last.text === ".")) {
      if (name !== "end") this.checkClosed();
      this.push("keyword", name, this.open.length > 0);
      return;
    }
    const isCommand = this.beginsStatement && this.hasWords(name);
    this.push("name", name, true);
    if (isCommand) this.words();
    else this.seen.add(name);
  }

  private hasWords(name: string): boolean {
    const next = this.at + this.peek(SPACE).length;
    if (next === this.at || next >= this.text.length || this.text.startsWith("...", next)) return false;
    if ("=(,;%\n".includes(this.text[next])) return false;
    const operator = this.peek(OPERATORS, next);
    if (operator) return !this.seen.has(name) && !this.peek(SPACE, next + operator.length);
    return this.text[next] !== "{" || !this.seen.has(name);
  }

  private words(): void {
    let word: string | undefined;
    const finishWord = () => {
      if (word !== undefined) this.push("word", word);
      word = undefined;
    };
    for (let depth = 0; this.at < this.text.length;) {
      const character = this.text[this.at];
      if ("\n%".includes(character) || (depth <= 0 && ",;".includes(character))) break;
      if (this.text.startsWith("...", this.at)) {
        finishWord();
        this.continuation();
      } else if (depth <= 0 && this.take(SPACE)) finishWord();
      else if (depth <= 0 && character === "'") word = (word ?? "") + this.quoted();
      else {
        depth += "([{".includes(character) ? 1 : ")]}".includes(character) ? -1 : 0;
        word = (word ?? "") + this.text[this.at++];
      }
    }
    finishWord();
  }

  private mark(): void {
    const mark = this.take(MARK);
    if (!mark) {
      const character = String.fromCodePoint(this.text.codePointAt(this.at) ?? 0);
      const cure = character === "!" ? "Write ~ for not." : character === "#" ? "A comment begins with %." : undefined;
      this.fail(`The character ${JSON.stringify(character)} has no meaning here.`, cure);
    }
    if ("([{".includes(mark)) {
      const last = this.tokens.at(-1);
      this.open.push({ mark, line: this.line, holdsInputs: last?.kind === "mark" && last.text === "@" });
      this.push("mark", mark);
    } else if (")]}".includes(mark)) {
      const opener = this.open.pop() ?? this.fail(`This "${mark}" closes nothing.`);
      if (CLOSERS[opener.mark] !== mark)
        this.fail(`This "${mark}" does not match the "${opener.mark}" of line ${opener.line}.`);
      this.push("mark", mark, !opener.holdsInputs);
    } else this.push("mark", mark, mark.endsWith("'"));
  }
}

/** Old editors end a file with Ctrl+Z. */
const tidied = (text: string) => text.replace(/\r\n?/g, "\n").replaceAll("\x1a", " ");

/** Where a space separates elements in brackets, the tokens have a comma. */
export function tokensOf(text: string, file: string | undefined, hasCommands = true): Token[] {
  return new Lexer(tidied(text), file, hasCommands).read();
}

/** What a file is, by its first word, even if it is broken further on. */
export function kindOf(text: string): "comments" | "script" | "function" | "classdef" {
  try {
    const first = new Lexer(tidied(text), undefined, false).read(({ kind }) => kind !== "newline").at(-1);
    if (first?.kind === "finish") return "comments";
    return first?.kind === "keyword" && (first.text === "function" || first.text === "classdef")
      ? first.text
      : "script";
  } catch {
    // Parsing it will tell what is wrong.
    return "script";
  }
}

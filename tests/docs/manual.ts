import { readdirSync, readFileSync } from "node:fs";
import { marked, type Token } from "marked";

export const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];

const lexed = new Map<string, Token[]>();

export const textOf = (page: string) => readFileSync(page, "utf8");

/** The page's Markdown tokens of some types, at any depth. */
export function tokensOf(page: string, ...types: string[]) {
  const tokens = [];
  if (!lexed.has(page)) lexed.set(page, marked.lexer(textOf(page)));
  marked.walkTokens(lexed.get(page), (token) => void (types.includes(token.type) && tokens.push(token)));
  return tokens;
}

/** The fenced blocks. An indented one is a formula or a picture. */
export const samplesOf = (page: string): string[] =>
  tokensOf(page, "code")
    .filter(({ codeBlockStyle }) => codeBlockStyle !== "indented")
    .map(({ text }) => `${text}\n`);

/** A heading of the manual, with the text up to the next. */
export interface Section {
  place: string;
  pageTitle: string;
  title: string;
  text: string;
}

const MOST_HITS = 40;
const EXCERPT_LENGTH = 140;

/** A primitive is found by any of its names: `tt.sendMsg`, `ttSendMsg` and `sendMsg`. */
export function wordsOf(query: string): string[] {
  return (query.match(/\S+/g) ?? []).map((word) => word.replace(/^tt(\.(?=.)|(?=[A-Z]))/, "").toLowerCase());
}

const occurrences = (text: string, word: string) => text.toLowerCase().split(word).length - 1;

const begins = (title: string, word: string) => ` ${title.toLowerCase().replace(/[^\w.]/g, " ")}`.includes(` ${word}`);

/** 0 if the word is missing. A heading counts for more than any text, and a repeat for less than the first time. */
function scoreOf({ pageTitle, title, text }: Section, word: string): number {
  const inText = occurrences(`${title} ${text}`, word);
  return (begins(title, word) ? 4 : 0) + (begins(pageTitle, word) ? 1 : 0) + (2 * inText) / (inText + 1);
}

/** The sections that have all the words, the best first. */
export function search(sections: readonly Section[], words: readonly string[]): Section[] {
  return sections
    .map((section) => ({ section, scores: words.map((word) => scoreOf(section, word)) }))
    .filter(({ scores }) => !scores.includes(0))
    .map(({ section, scores }) => ({ section, score: scores.reduce((sum, score) => sum + score, 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_HITS)
    .map(({ section }) => section);
}

/** A few words around the first that was searched for. */
export function excerpt({ text }: Section, words: readonly string[]): string {
  const found = words.map((word) => text.toLowerCase().indexOf(word)).find((index) => index >= 0) ?? 0;
  const from = text.lastIndexOf(" ", found - EXCERPT_LENGTH / 4) + 1;
  const end = text.indexOf(" ", from + EXCERPT_LENGTH);
  return `${from > 0 ? "…" : ""}${end < 0 ? text.slice(from) : `${text.slice(from, end)}…`}`.trim();
}

/** In characters. The record has the whole line. */
export const LONGEST_SHOWN_LINE = 10_000;

export function shortenedLine(text: string): string {
  const excess = text.length - LONGEST_SHOWN_LINE;
  return excess <= 0 ? text : `${text.slice(0, LONGEST_SHOWN_LINE)}… (${excess.toLocaleString("en")} more characters)`;
}

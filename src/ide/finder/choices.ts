import { defaultFilter } from "cmdk";

export const MOST_CHOICES = 100;

export interface Choice {
  title: string;
  detail: string;
  keywords?: readonly string[];
  perform: () => void;
}

/** The best match first, and of equals the earlier. */
export function ranked(choices: readonly Choice[], query: string): Choice[] {
  const scoreOf = ({ title, keywords = [] }: Choice) =>
    Math.max(defaultFilter(title, query), ...keywords.map((keyword) => 0.8 * defaultFilter(keyword, query)));
  return choices
    .map((choice) => ({ choice, score: query === "" ? 1 : scoreOf(choice) }))
    .filter(({ score }) => score > 0.01)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CHOICES)
    .map(({ choice }) => choice);
}

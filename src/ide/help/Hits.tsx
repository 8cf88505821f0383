import { Command } from "cmdk";
import { useMemo } from "react";
import { allSections } from "./pages";
import { excerpt, search, wordsOf } from "./search";
import { showHelp } from "./store";

export function Hits({ query }: { query: string }) {
  const sections = useMemo(() => allSections(), []);
  const words = wordsOf(query);
  const hits = search(sections, words);
  if (hits.length === 0) return <p className="empty">Nothing in the manual has all these words.</p>;
  return hits.map((hit) => (
    <Command.Item
      key={`${query} ${hit.place}`}
      value={`${query} ${hit.place}`}
      onSelect={() => showHelp(hit.place, words)}
    >
      <strong>{hit.title}</strong>
      {hit.pageTitle !== hit.title && <span className="muted"> in {hit.pageTitle}</span>}
      <p className="muted">{excerpt(hit, words)}</p>
    </Command.Item>
  ));
}

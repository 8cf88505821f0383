import { useState } from "react";

const PAGE = 100;

/** The start of a list that may be too long for the page, and a button for more of it. */
export function usePage<Item>(items: readonly Item[]) {
  const [count, setCount] = useState(PAGE);
  const more = items.length > count && (
    <button className="link result-more" onClick={() => setCount(2 * count)}>
      Show more ({count.toLocaleString("en")} of {items.length.toLocaleString("en")} shown)
    </button>
  );
  return { page: items.slice(0, count), more };
}

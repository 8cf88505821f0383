import { type MouseEvent, useLayoutEffect, useRef } from "react";
import { markWords } from "./marking";
import { contentOf, headingAt } from "./pages";
import { rememberScroll, showHelp, type Visit } from "./store";

function followLink(event: MouseEvent): void {
  const place = (event.target as Element).closest("a")?.dataset.place;
  // With a modifier, the browser opens it in a new tab.
  if (place === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showHelp(place);
}

/** Shows the visit's heading, or its first word found if that would be out of sight. */
function show(view: HTMLElement, { place, words = [], scrollTop }: Visit): void {
  const [page, anchor = ""] = place.split("#");
  view.replaceChildren(contentOf(page));
  const heading = headingAt(view, anchor);
  const { top, height } = view.getBoundingClientRect();
  const depthOf = (part: Element | Range) => part.getBoundingClientRect().top - top + view.scrollTop;
  const start = heading ? depthOf(heading) - 12 : 0;
  const found = markWords(view, words)
    .map(depthOf)
    .find((depth) => depth >= start);
  view.scrollTop = scrollTop ?? (found !== undefined && found > start + 0.8 * height ? found - height / 3 : start);
  // So that Tab and a screen reader go on from there.
  if (heading) heading.tabIndex = -1;
  (heading ?? view).focus({ preventScroll: true });
}

export function Page({ visit }: { visit: Visit }) {
  const view = useRef<HTMLElement>(null);
  useLayoutEffect(() => void (view.current && show(view.current, visit)), [visit]);
  return (
    <article
      ref={view}
      className="page"
      aria-label="Page"
      tabIndex={0}
      onClick={followLink}
      onScroll={({ currentTarget }) => rememberScroll(visit, currentTarget.scrollTop)}
    />
  );
}

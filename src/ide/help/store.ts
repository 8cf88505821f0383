import { create } from "zustand";

/** The manual's contents page. */
export const CONTENTS = "README";

/** One stay at a place in the manual. */
export interface Visit {
  /** A page's name, and perhaps `#` and an anchor. */
  place: string;
  /** What was searched for, to be marked. */
  words?: string[];
  /** How far the reader had scrolled on leaving it. */
  scrollTop?: number;
}

interface Help {
  isOpen: boolean;
  /** The last is on show, and Back goes to the one before. */
  trail: Visit[];
}

const linked = new URLSearchParams(location.search).get("manual");

export const useHelp = create<Help>(() => ({ isOpen: linked !== null, trail: [{ place: linked || CONTENTS }] }));

export function showHelp(place: string, words?: string[]): void {
  useHelp.setState(({ trail }) => ({
    isOpen: true,
    trail: [...(trail.at(-1)?.place === place ? trail.slice(0, -1) : trail), { place, words }],
  }));
}

export function goBack(): void {
  useHelp.setState(({ trail }) => ({ trail: trail.slice(0, -1) }));
}

export function toggleHelp(): void {
  useHelp.setState(({ isOpen }) => ({ isOpen: !isOpen }));
}

/** Changed in place, since nothing has to be drawn again. */
export function rememberScroll(visit: Visit, scrollTop: number): void {
  visit.scrollTop = scrollTop;
}

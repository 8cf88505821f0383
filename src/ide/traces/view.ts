import { create } from "zustand";

export type Span = readonly [from: number, to: number];

const SHORTEST_SPAN = 1e-11;

interface View {
  /** Undefined shows the whole run. */
  span: Span | undefined;
  cursor: number | undefined;
  hover: number | undefined;
  /** The stretch of time that is measured. */
  range: Span | undefined;
  /** Whether the user has chosen where to look, so that the view does not follow the run. */
  isHeld: boolean;
  /** The keys of the tracks that stay at the top, and of those that have been moved, in their order. */
  pinned: ReadonlySet<string>;
  order: readonly string[];
  /** The keys of the folded groups of tasks and nodes. */
  folded: ReadonlySet<string>;
  /** The key of the row whose job or frame at the cursor is shown in detail. */
  chosenRow: string | undefined;
  /** Of the chosen row, in the present run. Several can share an instant, so the cursor alone cannot say which. */
  chosenTransmission: { index: number; cursor: number | undefined } | undefined;
  /** The key of the network whose sequence stands in place of the tracks. */
  sequence: string | undefined;
  /** The key of a track to scroll to. */
  wantedTrack: string | undefined;
  /** Whether that track is to have the focus too. */
  wantsFocus: boolean;
}

/** The one time axis and the one cursor, which all tracks and the diagram share. */
export const useView = create<View>(() => ({
  span: undefined,
  cursor: undefined,
  hover: undefined,
  range: undefined,
  isHeld: false,
  pinned: new Set(),
  order: [],
  folded: new Set(),
  chosenRow: undefined,
  chosenTransmission: undefined,
  sequence: undefined,
  wantedTrack: undefined,
  wantsFocus: false,
}));

export function resetView(): void {
  useView.setState(useView.getInitialState());
}

export function setCursor(cursor: number | undefined): void {
  useView.setState({ cursor });
}

export function measure(one: number, other: number): void {
  const range = one === other ? undefined : ([Math.min(one, other), Math.max(one, other)] as const);
  useView.setState({ range, hover: undefined });
}

export function revealTrack(wantedTrack: string): void {
  useView.setState({ wantedTrack, sequence: undefined });
}

export function chooseRow(chosenRow: string | undefined): void {
  useView.setState({ chosenRow, chosenTransmission: undefined });
}

export function chooseTransmission(chosenRow: string, index: number): void {
  useView.setState(({ cursor }) => ({ chosenRow, chosenTransmission: { index, cursor } }));
}

export function showSequence(sequence: string | undefined): void {
  useView.setState({ sequence });
}

export function groupKeyOf(path: readonly string[]): string {
  return JSON.stringify(path);
}

export function toggleFolded(key: string): void {
  const folded = new Set(useView.getState().folded);
  if (!folded.delete(key)) folded.add(key);
  useView.setState({ folded });
}

/** What is on show of a run that ends at `end`. */
export function visibleSpan(span: Span | undefined, end: number): Span {
  return span && span[0] < end ? span : [0, end || 1];
}

function show(from: number, length: number, end: number): void {
  const start = Math.max(0, Math.min(from, end - length));
  useView.setState({ span: length >= end ? undefined : [start, start + length] });
}

/** A factor below 1 zooms in. The time `about` stays where it is: by default the pointer, the cursor or the middle. */
export function zoom(factor: number, end: number, about?: number): void {
  const { span, hover, cursor } = useView.getState();
  const [from, to] = visibleSpan(span, end);
  const fixed =
    [about, hover, cursor].find((time) => time !== undefined && time >= from && time <= to) ?? (from + to) / 2;
  const length = Math.max((to - from) * factor, SHORTEST_SPAN, to * 1e-13);
  show(fixed - ((fixed - from) * length) / (to - from), length, end);
}

/** By a share of what is on show. */
export function pan(share: number, end: number): void {
  const [from, to] = visibleSpan(useView.getState().span, end);
  show(from + share * (to - from), to - from, end);
  useView.setState({ isHeld: useView.getState().span !== undefined });
}

/** Pans to a time that is out of sight. */
export function bringIntoView(time: number, end: number): void {
  const [from, to] = visibleSpan(useView.getState().span, end);
  if (time < from || time > to) pan((time - from) / (to - from) - 0.5, end);
  else if (useView.getState().span && !useView.getState().isHeld) useView.setState({ isHeld: true });
}

/** Keeps the time that a run has reached in sight. It turns pages, since each move redraws every plot. */
export function followRun(time: number, end: number): void {
  const { span, isHeld } = useView.getState();
  if (!span || isHeld || (time >= span[0] && time <= span[1])) return;
  const length = span[1] - span[0];
  show(time - length / 2, length, end);
}

export function showRange(end: number): void {
  const { range } = useView.getState();
  if (!range) return;
  const length = range[1] - range[0];
  show(range[0] - length / 10, 1.2 * length, end);
  useView.setState({ isHeld: true });
}

export function fit(): void {
  useView.setState({ span: undefined, isHeld: false });
}

/** Zooms in on what happened in a row of the block at `path`, with as much again on either side. */
export function showMoment(
  moment: { row: string; path: readonly string[]; cursor: number; span: Span },
  end: number,
): void {
  const { row, path, cursor, span } = moment;
  const length = span[1] - span[0] || end / 100;
  if (useView.getState().folded.has(groupKeyOf(path))) toggleFolded(groupKeyOf(path));
  show(span[0] - length, 3 * length, end);
  useView.setState({
    cursor,
    hover: undefined,
    chosenRow: row,
    chosenTransmission: undefined,
    sequence: undefined,
    wantedTrack: row,
  });
}

import { create } from "zustand";
import {
  endOf,
  positionOfTime,
  positionOfTransition,
  stepped,
  type StepUnit,
  timeAt,
  transitionAt,
} from "../../run/debug/positions";
import type { TraceWindow } from "../../run/debug/trace";
import { hasEnded } from "../../run/protocol";
import { useDocument } from "../document/store";
import { canResume, pause, run, runTo, useRun, whenAtRest } from "../run/store";
import { useWorkspace } from "../shell/workspace";
import { setCursor, useView } from "../traces/view";
import { ReplayCancelled } from "./replay-link";
import { Windows } from "./windows";

export interface Position {
  window: TraceWindow;
  /** Of the last message that has been sent. */
  index: number;
  /** The cursor that it goes with. Undefined for the run's latest moment, which needs none. */
  cursor: number | undefined;
}

/** The cursor to the message, where that is known. It is found by replay, when a step or a view needs it. */
export const useDebugger = create<{ position: Position | undefined; isReplaying: boolean }>(() => ({
  position: undefined,
  isReplaying: false,
}));

const PATIENCE_MILLISECONDS = 200;
/** A run that took no longer is replayed when it ends, so that the first step back is at once. */
const SHORT_RUN_SECONDS = 0.5;

let windows: Windows | undefined;
let queue = Promise.resolve();
/** What was asked for in an earlier era is dropped. */
let era = 0;

const source = () => (windows ??= new Windows());

/** Does one thing after another, so that keys which are pressed quickly all count. */
function enqueue(action: () => Promise<void>): Promise<void> {
  const askedIn = era;
  return (queue = queue.then(async () => {
    if (askedIn !== era) return;
    const timer = setTimeout(() => useDebugger.setState({ isReplaying: true }), PATIENCE_MILLISECONDS);
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ReplayCancelled)) useWorkspace.setState({ notice: (error as Error).message });
    } finally {
      clearTimeout(timer);
      if (useDebugger.getState().isReplaying) useDebugger.setState({ isReplaying: false });
    }
  }));
}

export function cancelReplay(): void {
  era++;
  windows?.cancel();
}

/** To a message of a window. A paused run follows, if that is beyond it. */
export function moveTo(window: TraceWindow, index: number): void {
  const cursor = timeAt(window, index);
  useDebugger.setState({ position: { window, index, cursor } });
  useView.setState({ cursor, hover: undefined });
  const transition = transitionAt(window, index);
  if (canResume() && transition > (useRun.getState().progress?.transitions ?? 0)) void runTo({ transition });
}

/** The position of the cursor, or without one that of the run's latest transition. */
async function located(): Promise<Position> {
  const { cursor } = useView.getState();
  const { position } = useDebugger.getState();
  if (position && position.cursor === cursor) return position;
  const { transitions = 0, time = 0 } = useRun.getState().progress ?? {};
  if (cursor !== undefined && cursor < time) {
    const window = await source().at(cursor);
    return { window, index: positionOfTime(window, cursor), cursor };
  }
  const window = await source().holding(transitions);
  return { window, index: positionOfTransition(window, transitions), cursor };
}

async function stepFrom({ window, index }: Position, direction: 1 | -1, unit: StepUnit): Promise<void> {
  for (;;) {
    const next = stepped(window, index, direction, unit);
    if (next !== undefined) return moveTo(window, next);
    if (direction > 0 ? window.isLast : window.start.transition === 0)
      return direction > 0 && canResume() ? run() : undefined;
    const longer = await source().extended(window, direction);
    // What was too long to keep has been dropped, and the position is then at the edge of the new window.
    const isJoined = longer.start.transition <= window.start.transition && endOf(longer) >= endOf(window);
    if (direction < 0)
      index = isJoined ? index + longer.messages.length - window.messages.length : longer.messages.length - 1;
    else if (!isJoined) index = -1;
    window = longer;
  }
}

export function step(direction: 1 | -1, unit: StepUnit): Promise<void> {
  return enqueue(async () => {
    const { progress, revision } = useRun.getState();
    const isAtEnd = !progress || (hasEnded(progress.status) && useView.getState().cursor === undefined);
    if (direction > 0 && (isAtEnd || revision !== useDocument.getState().revision)) {
      const before = useRun.getState().record;
      setCursor(undefined);
      await runTo({ transition: 0 });
      if (useRun.getState().record === before) return;
      await whenAtRest();
    } else if (progress?.status === "running" && !useDebugger.getState().position) {
      setCursor(undefined);
      pause();
      await whenAtRest();
    }
    const status = useRun.getState().progress?.status;
    if (status && status !== "invalid") await stepFrom(await located(), direction, unit);
  });
}

export function goToTransition(transition: number): Promise<void> {
  return enqueue(async () => {
    const window = await source().holding(transition);
    moveTo(window, positionOfTransition(window, transition));
  });
}

/** Puts the cursor there, and takes the run there first if it has not come so far. */
export function runToTime(time: number): void {
  const { progress, revision } = useRun.getState();
  const isKnown = progress && revision === useDocument.getState().revision && time <= progress.time;
  if (!isKnown) void runTo({ time });
  setCursor(time);
}

function isAtRest(): boolean {
  const status = useRun.getState().progress?.status;
  return status !== undefined && status !== "running" && status !== "invalid";
}

/** For the views that show a position. Nothing moves. */
export function locate(): void {
  if (!isAtRest()) return;
  void enqueue(async () => {
    const position = isAtRest() ? await located() : undefined;
    if (position && position.cursor === useView.getState().cursor) useDebugger.setState({ position });
  });
}

useView.subscribe(({ cursor }, before) => {
  const { position } = useDebugger.getState();
  if (cursor === before.cursor || !position || cursor === position.cursor) return;
  const isPast = cursor !== undefined && cursor < (useRun.getState().progress?.time ?? 0);
  const window = isPast ? windows?.knownAt(cursor) : undefined;
  useDebugger.setState({
    position: window && cursor !== undefined ? { window, index: positionOfTime(window, cursor), cursor } : undefined,
  });
});

useRun.subscribe(({ record, progress }, before) => {
  const { position } = useDebugger.getState();
  const isAnotherRun = record !== before.record || progress?.edits?.length !== before.progress?.edits?.length;
  if (isAnotherRun) {
    windows?.cancel();
    windows = undefined;
  }
  // A run that only follows a step ends its cycle, and goes no further.
  const hasRunOn =
    position &&
    progress?.status !== before.progress?.status &&
    progress?.status === "running" &&
    progress.transitions >= transitionAt(position.window, position.index);
  if (position && (isAnotherRun || hasRunOn)) {
    useDebugger.setState({ position: undefined });
    if (useView.getState().cursor === position.cursor) setCursor(undefined);
  }
  if (before.progress?.hit && !progress?.hit && !position && useView.getState().cursor === before.progress.time)
    setCursor(undefined);
  const wasShort = progress && !progress.isAbandoned && progress.wallSeconds < SHORT_RUN_SECONDS;
  if (wasShort && isAtRest() && before.progress?.status === "running") {
    setTimeout(() => {
      if (useRun.getState().progress === progress && !windows)
        source()
          .holding(progress.transitions)
          .catch(() => {});
    }, 2 * PATIENCE_MILLISECONDS);
  }
});

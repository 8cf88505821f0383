import { countWhile } from "../../sim/ports/search";
import { ROOT, type Snapshot, type TraceWindow } from "./trace";

// A position in a window is the index of the last message that has been sent, or −1 at its start.

export type StepUnit = "message" | "transition" | "instant";

export function transitionAt({ messages, start }: TraceWindow, index: number): number {
  return index < 0 ? start.transition : messages[index].transition;
}

export function timeAt({ messages, start }: TraceWindow, index: number): number {
  return index < 0 ? start.time : messages[index].time;
}

export const endOf = (window: TraceWindow) => transitionAt(window, window.messages.length - 1);

/** Just before the next transition begins, or at the end of the cycle. */
export function positionOfTransition({ messages }: TraceWindow, transition: number): number {
  let index = countWhile(messages, (message) => message.transition <= transition) - 1;
  // The (*, t) on its way down belongs to the next cycle.
  while (index >= 0 && messages[index].kind === "*" && messages[index + 1]?.kind === "*") index--;
  return index;
}

/** When all at that time has happened. */
export function positionOfTime({ messages }: TraceWindow, time: number): number {
  return countWhile(messages, (message) => message.time <= time) - 1;
}

/** Where a step leads. Undefined if the window is too short to tell, or if the run has nothing there. */
export function stepped(window: TraceWindow, index: number, direction: 1 | -1, unit: StepUnit): number | undefined {
  const { messages, start, isLast } = window;
  if (direction > 0 ? index === messages.length - 1 : index < 0) return undefined;
  if (unit === "message") return index + direction;
  if (unit === "transition") {
    const transition = transitionAt(window, index);
    const own = positionOfTransition(window, transition);
    return (own - index) * direction > 0 && direction < 0 ? own : positionOfTransition(window, transition + direction);
  }
  if (direction > 0) {
    const end = positionOfTime(window, messages[index + 1].time);
    return end < messages.length - 1 || isLast ? end : undefined;
  }
  const before = countWhile(messages, ({ time }) => time < messages[index].time) - 1;
  return before >= 0 || start.transition === 0 || start.time < messages[index].time ? before : undefined;
}

/** One window of two, if the second begins where the first ends. */
export function joined(first: TraceWindow, second: TraceWindow): TraceWindow | undefined {
  if (endOf(first) !== second.start.transition) return undefined;
  return {
    models: first.models,
    start: { ...first.start, states: first.start.states.map((state, model) => state ?? second.start.states[model]) },
    messages: [...first.messages, ...second.messages],
    snapshots: [...first.snapshots, ...second.snapshots],
    isLast: second.isLast,
  };
}

/** Each model's tL and tN, as its latest `done` gave them. */
export function timesAt({ messages, start }: TraceWindow, index: number): { lastTimes: number[]; nextTimes: number[] } {
  const [lastTimes, nextTimes] = [[...start.lastTimes], [...start.nextTimes]];
  for (let at = 0; at <= index; at++) {
    const { from, time, nextTime } = messages[at];
    if (nextTime === undefined) continue;
    lastTimes[from] = time;
    nextTimes[from] = nextTime;
  }
  return { lastTimes, nextTimes };
}

/** A model's state, and that before its latest transition if the window has that. */
export function stateAt(
  window: TraceWindow,
  index: number,
  model: number,
): { state: unknown; before: unknown; latest?: Snapshot } {
  const transition = transitionAt(window, index);
  const own = window.snapshots.filter((snapshot) => snapshot.model === model && snapshot.transition <= transition);
  const [latest, first] = [own.at(-1), window.start.states[model]];
  return { state: latest ? latest.state : first, before: own.at(-2)?.state ?? first, latest };
}

export function latestSnapshot(window: TraceWindow, index: number): Snapshot | undefined {
  const transition = transitionAt(window, index);
  return window.snapshots[countWhile(window.snapshots, (snapshot) => snapshot.transition <= transition) - 1];
}

/** The models that the cycle's messages have reached so far, and the one that it began with. */
export function pathAt({ messages }: TraceWindow, index: number): { reached: Set<number>; sender: number | undefined } {
  const reached = new Set<number>();
  let sender: number | undefined;
  for (let at = index; at >= 0; at--) {
    const { from, to, kind } = messages[at];
    reached.add(to).add(from);
    if (kind === "*") sender ??= to;
    if (from === ROOT) break;
  }
  return { reached, sender };
}

import type { Kernel, SegmentFunction } from "../../sim/kernel/api";
import { COST } from "./constants";

/** Behind the handlers of an application that has to read the clock on time. */
export const HANDLER_PRIORITY = 3;

/** More than the clock's rounding. A timer that is set for the past would never fire. */
const MOMENT = 1e-6;

/** The code of a job that executes for the usual cost, and then acts. */
export const afterCost =
  (action: () => void): SegmentFunction =>
  (segment) => {
    if (segment === 1) return COST;
    action();
    return -1;
  };

/** Creates one timer and its handler. The result moves the timer to a time, or with `Infinity` removes it. */
export function movableTimer(tt: Kernel, name: string, action: () => void): (time: number) => void {
  let due = Infinity;
  const ring = () => {
    due = Infinity;
    action();
  };
  tt.createHandler(name, HANDLER_PRIORITY, afterCost(ring));

  return (time) => {
    if (time === due) return;
    const soonest = tt.currentTime() + MOMENT;
    // It may have fired already, and then cannot be removed. What it starts will set it again.
    if (due <= soonest) return;
    if (due !== Infinity) tt.removeTimer(name);
    due = Math.max(time, soonest);
    if (due !== Infinity) tt.createTimer(name, due, name);
  };
}

/** Creates a handler. The result has it call `action` with an item after a delay, while the caller goes on. */
export function delayLine<Item>(
  tt: Kernel,
  name: string,
  action: (item: Item) => void,
): (item: Item, delay: number) => void {
  const items = new Map<string, Item>();
  let count = 0;
  const ring = () => {
    const timer = tt.getInvoker();
    action(items.get(timer) as Item);
    items.delete(timer);
  };
  tt.createHandler(name, HANDLER_PRIORITY, afterCost(ring));

  return (item, delay) => {
    const timer = `${name} ${++count}`;
    items.set(timer, item);
    tt.createTimer(timer, tt.currentTime() + Math.max(delay, MOMENT), name);
  };
}

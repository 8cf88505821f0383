import { useDocument } from "../document/store";
import { useRun } from "../run/store";
import { useBreakpoints } from "./breakpoints";
import { isWithin, spotlightOf } from "./hooks";
import { useDebugger } from "./store";

function holds(path: readonly string[] | undefined, id: string): boolean {
  return path !== undefined && isWithin(path, [...useDocument.getState().address, id]);
}

/** Class names for a block of the diagram on show. */
export function useBlockMarks(id: string): string {
  const byPosition = useDebugger(({ position }) => {
    if (!position) return undefined;
    const { next, reached } = spotlightOf(position);
    return `${holds(next, id) ? "is-next" : ""} ${reached.some((path) => holds(path, id)) ? "is-lit" : ""}`;
  });
  const byRun = useRun(({ progress }) => (holds(progress?.next?.path, id) ? "is-next" : ""));
  const hasBreakpoint = useBreakpoints(({ entries }) =>
    entries.some(({ breakpoint, isOn }) => isOn && "path" in breakpoint && holds(breakpoint.path, id)),
  );
  return `${byPosition ?? byRun} ${hasBreakpoint ? "has-breakpoint" : ""}`;
}

/** Whether the present cycle's value has gone from one block to the other. */
export function useIsWireLit(source: string, target: string): boolean {
  return useDebugger(({ position }) => {
    if (!position) return false;
    const { sender, reached } = spotlightOf(position);
    const isReached = (id: string) => reached.some((path) => holds(path, id));
    // A border's block has no model, and stands for what lies outside.
    const isBorder = (id: string) =>
      useDocument.getState().outline.blocks.some(({ block }) => block.id === id && /^(in|out)port$/.test(block.type));
    const isOutside = (path: readonly string[]) => path.length > 0 && !isWithin(path, useDocument.getState().address);
    if (sender !== undefined && isOutside(sender)) return isReached(target) && isBorder(source);
    return (
      holds(sender, source) && source !== target && (isBorder(target) ? reached.some(isOutside) : isReached(target))
    );
  });
}

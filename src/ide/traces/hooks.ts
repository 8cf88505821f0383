import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { FrameTable } from "../../run/frames/frame-table";
import { transmissionAt } from "../../run/frames/lookup";
import type { RunRecord, Series } from "../../run/record";
import { jobsOf } from "../../run/tasks/job-table";
import { useRun } from "../run/store";
import { useIsDark } from "../shell/media";
import { reachedOf, useRuns } from "./runs";
import type { Frame } from "./tracks";
import { useView } from "./view";

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Calls back after the run's reports, at most once an `interval`, until the result is called. */
export function onProgress(interval: number, callback: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastCall = -Infinity;
  const unsubscribe = useRun.subscribe(({ progress }, before) => {
    if (progress === before.progress) return;
    timer ??= setTimeout(
      () => {
        [timer, lastCall] = [undefined, performance.now()];
        callback();
      },
      lastCall + interval - performance.now(),
    );
  });
  return () => {
    unsubscribe();
    clearTimeout(timer);
  };
}

/**
 * Calls `draw` with the time that the run has reached: at the next animation frame when the view changes, and at most
 * once an `interval` while the record grows. The cursor never causes a call.
 */
export function useDrawing(
  draw: (reached: number) => void,
  { record, span, width }: Frame,
  height: number,
  interval: number,
): void {
  const isDark = useIsDark();
  const [previous, pinned, overlays] = useRuns(useShallow((runs) => [runs.previous, runs.pinned, runs.overlays]));
  const drawNow = useEffectEvent(() => draw(reachedOf(useRuns.getState())));
  const hasDrawn = useRef(false);
  const [from, to] = span;

  useEffect(() => {
    // The first rows of a run all come at once, and drawing them in one frame would hold the page up.
    const isFirst = !hasDrawn.current && useRun.getState().progress?.status === "running";
    hasDrawn.current = true;
    if (isFirst) {
      const timer = setTimeout(() => drawNow());
      return () => clearTimeout(timer);
    }
    const frame = requestAnimationFrame(() => drawNow());
    return () => cancelAnimationFrame(frame);
  }, [record, from, to, width, height, isDark, previous, pinned, overlays]);

  useEffect(() => onProgress(interval, () => drawNow()), [interval]);
}

/** The moment whose values the headers show: under the pointer, at the cursor, or else the latest. */
export function useShownTime(): number | undefined {
  const reached = useRuns(reachedOf);
  const time = useView(({ hover, cursor }) => hover ?? cursor ?? reached);
  return time <= reached ? time : undefined;
}

/** A task's job at the cursor, or without a cursor its latest. */
export function useJobAtCursor(record: RunRecord, schedule: Series) {
  const now = useRuns(reachedOf);
  const time = useView(({ cursor }) => cursor ?? now);
  const jobs = jobsOf(record, schedule);
  return { jobs, job: jobs?.jobAt(time), time, now };
}

/** A node's transmission that was clicked, for as long as the cursor has not moved, or else the one at the cursor. */
export function useFrameAtCursor(frames: FrameTable, { info: { node = 0 } }: Series) {
  const now = useRuns(reachedOf);
  const time = useView(({ cursor }) => cursor ?? now);
  const clicked = useView(({ chosenTransmission: chosen, cursor }) =>
    chosen?.cursor === cursor ? chosen?.index : undefined,
  );
  const index = clicked ?? transmissionAt(frames.catchUp(), node, time);
  return { transmission: index === undefined ? undefined : frames.transmission(index), now };
}

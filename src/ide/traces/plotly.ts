import type * as Plotly from "plotly.js";
import { type RefObject, useEffect } from "react";
import { token } from "../shell/media";
import { nextTask } from "../shell/next-task";

const CONFIG = { staticPlot: true, displayModeBar: false, showSendToCloud: false };
const PLAIN = { showlegend: false, paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" };
/** Plots that are due together are drawn for this long, and then the page gets a turn. */
const TURN_MILLISECONDS = 30;

export interface Figure {
  data: Plotly.Data[];
  layout: Partial<Plotly.Layout>;
}

type Host = RefObject<HTMLElement | null>;

/** In the order in which they were first asked for. */
const due = new Map<Host, () => Figure>();
let isDrawing = false;

async function load(): Promise<typeof Plotly> {
  const { default: plotly } = await import("plotly.js-cartesian-dist-min");
  // Its first drawing takes several times as long as the others, so a trivial one gets a task of its own.
  const element = document.createElement("div");
  await nextTask();
  await plotly.react(element, [{ type: "scatter", mode: "lines", x: [0, 1], y: [0, 1] }], { ...PLAIN }, CONFIG);
  plotly.purge(element);
  await nextTask();
  return plotly;
}

let loading: Promise<typeof Plotly> | undefined;
export const loadPlotly = () => (loading ??= load());

async function drawDue(): Promise<void> {
  try {
    const plotly = await loadPlotly();
    let began = performance.now();
    for (const [host, figure] of due) {
      due.delete(host);
      if (!host.current) continue;
      const { data, layout } = figure();
      void plotly.react(host.current, data, { ...PLAIN, ...layout }, CONFIG);
      if (performance.now() - began < TURN_MILLISECONDS) continue;
      await nextTask();
      began = performance.now();
    }
  } finally {
    isDrawing = false;
  }
}

export function tickFont(): Partial<Plotly.Font> {
  return { family: token("sans"), size: 11, color: token("muted") };
}

/** No text of the user's may be in the figure, since Plotly would read markup in it. */
export function plot(host: Host, figure: () => Figure): void {
  due.set(host, figure);
  if (isDrawing) return;
  isDrawing = true;
  void drawDue();
}

/** Frees what Plotly holds for the element, once that has left the page. */
export function usePlotRelease(host: Host): void {
  useEffect(() => {
    const element = host.current;
    return () => void loading?.then((plotly) => element && !element.isConnected && plotly.purge(element));
  }, [host]);
}

import type * as Plotly from "plotly.js";
import { type RefObject, useEffect } from "react";
import { token } from "../shell/media";

const CONFIG = { staticPlot: true, displayModeBar: false, showSendToCloud: false };

let loading: Promise<typeof Plotly> | undefined;
/** One promise for all, so that drawings that wait for it happen in the order in which they were asked for. */
const loadPlotly = () => (loading ??= import("plotly.js-cartesian-dist-min").then((module) => module.default));

export interface Figure {
  data: Plotly.Data[];
  layout: Partial<Plotly.Layout>;
}

export function tickFont(): Partial<Plotly.Font> {
  return { family: token("sans"), size: 11, color: token("muted") };
}

/** No text of the user's may be in the figure, since Plotly would read markup in it. */
export function plot(host: RefObject<HTMLElement | null>, figure: () => Figure): void {
  void loadPlotly().then((plotly) => {
    if (!host.current) return undefined;
    const { data, layout } = figure();
    const plain = { showlegend: false, paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" };
    return plotly.react(host.current, data, { ...plain, ...layout }, CONFIG);
  });
}

/** Frees what Plotly holds for the element, once that has left the page. */
export function usePlotRelease(host: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const element = host.current;
    return () => void loadPlotly().then((plotly) => element && !element.isConnected && plotly.purge(element));
  }, [host]);
}

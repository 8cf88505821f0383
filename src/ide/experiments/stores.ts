import { create } from "zustand";

// The little that the rest of the page knows of experiments, without loading their view.

export const useChosen = create<{ name: string | undefined; pane: "experiment" | "metrics" }>(() => ({
  name: undefined,
  pane: "experiment",
}));

export interface Sweeping {
  resultsId: number;
  done: number;
  total: number;
  workers: number;
  secondsLeft: number | undefined;
  cancel(): void;
}

/** The sweep under way. There is at most one, since it takes all cores. */
export const useSweeping = create<{ sweeping: Sweeping | undefined }>(() => ({ sweeping: undefined }));

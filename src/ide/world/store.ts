import { create } from "zustand";
import type { Layout, Point } from "../../run/world/layout";
import type { Camera } from "./camera";

interface WorldState {
  /** The keys of the layers that are switched off. */
  hidden: ReadonlySet<string>;
  /** Undefined fits the whole world. */
  camera: Camera | undefined;
  /** The key of the thing that is kept in the middle. */
  followed: string | undefined;
  /** Shows the model as it now stands, in place of the run. */
  isArranging: boolean;
  /** The key of the thing under the pointer or in focus. */
  pointed: string | undefined;
  /** Where a thing is being put. It holds until checking has caught up with the edit, and made a new layout. */
  carried: { key: string; to: Point; layout: Layout } | undefined;
  /** The time while it plays, which the common cursor follows. */
  playhead: number | undefined;
  /** A multiple of real time. Undefined suits the run's length. */
  speed: number | undefined;
}

export const useWorld = create<WorldState>(() => ({
  hidden: new Set(),
  camera: undefined,
  followed: undefined,
  isArranging: false,
  pointed: undefined,
  carried: undefined,
  playhead: undefined,
  speed: undefined,
}));

export function resetWorld(): void {
  useWorld.setState(useWorld.getInitialState());
}

export function toggleLayer(key: string): void {
  const hidden = new Set(useWorld.getState().hidden);
  if (!hidden.delete(key)) hidden.add(key);
  useWorld.setState({ hidden });
}

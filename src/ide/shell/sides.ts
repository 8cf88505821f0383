import { create } from "zustand";
import { useMediaQuery } from "./media";

export type Side = "left" | "right" | "bottom";

/** Which of the docks around the centre are open. */
export const useSides = create<Record<Side, boolean>>(() => ({ left: true, right: true, bottom: true }));

/** In a narrow window the left and right docks are drawers, and at most one of them is out. */
export const useDrawer = create<{ out: Side | undefined }>(() => ({ out: undefined }));

export function useIsNarrow(): boolean {
  return useMediaQuery("(max-width: 1099px)");
}

export function useSideToggle(side: Side): [isOpen: boolean, toggle: () => void] {
  const isDrawer = useIsNarrow() && side !== "bottom";
  const isOut = useDrawer(({ out }) => out === side);
  const isDocked = useSides((sides) => sides[side]);
  if (isDrawer) return [isOut, () => useDrawer.setState({ out: isOut ? undefined : side })];
  return [isDocked, () => useSides.setState({ [side]: !isDocked })];
}

export function openSide(side: Side): void {
  useSides.setState({ [side]: true });
  if (side !== "bottom") useDrawer.setState({ out: side });
}

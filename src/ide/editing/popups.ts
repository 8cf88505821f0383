import { create } from "zustand";
import type { Point } from "../../shapes/geometry";
import type { HeldEnd } from "./wiring";

/** `at` is on the screen. Without it, the popup is at the top of the diagram. */
export type Popup =
  | { kind: "insert"; at?: Point; held?: HeldEnd }
  | { kind: "connect"; from?: string; to?: string }
  | { kind: "rename"; id: string };

export const usePopup = create<{ popup: Popup | undefined }>(() => ({ popup: undefined }));

export const openPopup = (popup: Popup) => usePopup.setState({ popup });
export const closePopup = () => usePopup.setState({ popup: undefined });

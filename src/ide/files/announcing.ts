import { create } from "zustand";
import { ModelError } from "../../model/problem";
import { showNotice } from "../shell/workspace";

export interface Announcement {
  text: string;
  isWarning?: boolean;
  /** A text for the user to copy. */
  copyable?: string;
  action?: { label: string; perform: () => unknown };
}

/** News of the user's work. A warning stays until it is dismissed; anything else until there is other news. */
export const useAnnouncements = create<Announcement[]>(() => []);

export function dismiss(isDismissed: (announcement: Announcement) => boolean): void {
  useAnnouncements.setState((shown) => shown.filter((announcement) => !isDismissed(announcement)), true);
}

export function announce(announcement: Announcement): void {
  dismiss(({ isWarning, text }) => !isWarning || text === announcement.text);
  useAnnouncements.setState((shown) => [...shown, announcement], true);
}

export function describeFailure(error: unknown, what: string): string {
  return error instanceof ModelError ? error.message : `${what}: ${String(error)}`;
}

export function reportFailure(error: unknown, what: string): void {
  showNotice(describeFailure(error, what));
}

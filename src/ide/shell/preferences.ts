/** Small things that the page remembers. The number is their format's version. */
const PREFIX = "tickloom/1/";

/** A browser may refuse all storage, and the page works without these. */
export const preferences = {
  getItem(name: string): string | null {
    try {
      return localStorage.getItem(PREFIX + name);
    } catch {
      return null;
    }
  },
  setItem(name: string, value: string): void {
    try {
      localStorage.setItem(PREFIX + name, value);
    } catch {
      // Nothing of the user's work is lost by this.
    }
  },
};

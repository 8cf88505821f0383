/** Small things that the page remembers. The number is their format's version. */
const PREFIX = "tickloom/1/";

/** A browser may refuse all storage, even the mention of it, and the page works without these. */
function guarded(storage: () => Storage) {
  return {
    getItem(name: string): string | null {
      try {
        return storage().getItem(PREFIX + name);
      } catch {
        return null;
      }
    },
    setItem(name: string, value: string): void {
      try {
        storage().setItem(PREFIX + name, value);
      } catch {
        // Nothing of the user's work is lost by this.
      }
    },
  };
}

export const preferences = guarded(() => localStorage);

/** It outlasts a reload, but not the tab. */
export const tabMemory = guarded(() => sessionStorage);

import { announce } from "../files/announcing";
import { wasReloaded } from "../files/tab";

// Where a browser keeps the sandbox in the page's own process, a worker that runs out of memory takes the page with it.
// So the tab holds a note for as long as there is a sandbox, and a page that finds one knows how the last one ended.

const NOTE = "tickloom/1/simulating";

let sandboxes = 0;

function setNote(isSet: boolean): void {
  try {
    if (isSet) sessionStorage.setItem(NOTE, "yes");
    else sessionStorage.removeItem(NOTE);
  } catch {
    // A crash then goes unexplained.
  }
}

export function countSandbox(change: 1 | -1): void {
  setNote((sandboxes += change) > 0);
}

function hasNote(): boolean {
  try {
    return sessionStorage.getItem(NOTE) !== null;
  } catch {
    return false;
  }
}

/** To be called before there is any sandbox. */
export function explainCrash(): void {
  // A copy of a tab has its notes too, and the browser may put a hidden one away at any time.
  if (hasNote() && wasReloaded() && !("wasDiscarded" in document && document.wasDiscarded)) {
    announce({
      text: "The page crashed while it ran a model's code, most likely for lack of memory. The model is intact. Before you run it again, look for a list in the code that only grows.",
      isWarning: true,
    });
  }
  setNote(false);
  addEventListener("pagehide", () => setNote(false));
}

/** These have their own use for Space, and so has all that lies outside the diagram. */
const CONTROLS = "button, a, input, textarea, select, [role=menu], [role=dialog]";

let space: "up" | "held" | "held for a drag" = "up";

export const isSpaceHeld = () => space !== "up";

function isForDiagram({ code, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (code !== "Space" || ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
  const diagram = document.querySelector(".diagram");
  if (!diagram || diagram.closest("[inert]")) return false;
  // A click on the canvas gives the focus to the panel around it.
  return target.contains(diagram) || (diagram.contains(target) && !target.closest(CONTROLS));
}

/** Space also pans, so it is a tap only once it is let go with no drag between. Returns what stops the listening. */
export function listenForSpaceTaps(onTap: () => void): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  function press(event: KeyboardEvent): void {
    if (space === "up" && isForDiagram(event)) space = "held";
  }
  function release({ code }: KeyboardEvent): void {
    if (code !== "Space") return;
    if (space === "held") onTap();
    space = "up";
  }
  addEventListener("keydown", press, options);
  addEventListener("keyup", release, options);
  addEventListener("pointerdown", () => isSpaceHeld() && (space = "held for a drag"), options);
  addEventListener("blur", () => (space = "up"), { signal: listening.signal });
  return () => listening.abort();
}

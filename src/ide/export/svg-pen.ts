import type { Pen } from "../traces/strip";
import { ink, tag, text } from "./svg";

/** A pen that writes SVG. `take` gives what it has drawn since the last time. */
export function svgPen(): Pen & { take(): string } {
  let drawn: string[] = [];
  const hatches = new Set<string>();

  function hatchOf(colour: string): string {
    const id = `hatch-${colour}`;
    const lines = tag("path", { d: "M-1 1l2 -2M0 4l4 -4M3 5l2 -2", stroke: ink(colour) });
    if (!hatches.has(id))
      drawn.push(tag("pattern", { id, width: 4, height: 4, patternUnits: "userSpaceOnUse" }, lines));
    hatches.add(id);
    return `url(#${id})`;
  }

  return {
    fill([x, y, width, height], colour, { opacity = 1, isHatched = false } = {}) {
      if (!(width > 0)) return;
      const fill = isHatched ? hatchOf(colour) : ink(colour);
      // Smoothing would leave seams between the slices of a load.
      const look = { fill, opacity: opacity < 1 ? opacity : undefined, "shape-rendering": "crispEdges" };
      drawn.push(tag("rect", { x, y, width, height, ...look }));
    },
    stroke(d, colour, width, dashes) {
      const look = { stroke: ink(colour), "stroke-width": width, "stroke-dasharray": dashes?.join(" ") };
      if (d)
        drawn.push(tag("path", { d, fill: "none", ...look, "stroke-linecap": "round", "stroke-linejoin": "round" }));
    },
    write: (words, left, middle) => void drawn.push(text(words, left, middle, { fill: ink("muted") })),
    take() {
      const content = drawn.join("");
      drawn = [];
      return content;
    },
  };
}

import type { Builder, InputPort } from "./define";
import { finite, type ValuesOf } from "./params";
import { formula, type Term } from "./terms";

// What a unicycle and a body share.

export const START_POSE = {
  x: finite({ label: "x", unit: "m", help: "Where it starts.", default: 0 }),
  y: finite({ label: "y", unit: "m", help: "Likewise.", default: 0 }),
  heading: finite({
    label: "Heading",
    unit: "rad",
    help: "At the start, anticlockwise from the x axis.",
    default: 0,
  }),
};

export const DRIVE_INPUTS: readonly InputPort[] = ["speed", "turnRate"].map((name) => ({ name, kind: "signal" }));

/** x, y and the heading of what moves along its heading. */
export function drive(builder: Builder, start: ValuesOf<typeof START_POSE>, speed: Term, turnRate: Term): Term[] {
  const [x, y, heading] = [start.x, start.y, start.heading].map((initial) => builder.state(initial));
  x.rate = formula`${speed} * Math.cos(${heading})`;
  y.rate = formula`${speed} * Math.sin(${heading})`;
  heading.rate = turnRate;
  return [x, y, heading];
}

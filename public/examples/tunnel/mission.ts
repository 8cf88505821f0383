import { type Kernel, mark, story } from "tickloom";
import { Advice } from "./avoidance";
import type { Pose } from "./localisation";
import { Status } from "./protocol";

export interface Chart {
  moteX: number[];
  moteY: number[];
  /** The tunnel's far end. */
  end: number;
}

const [SEARCH_AHEAD, END_MARGIN, ARRIVAL] = [1.5, 0.5, 0.2];
/** Midway between two motes on one wall, there is no room for a robot. */
const FURTHEST_ASIDE = 0.6;

/** Where a robot is going: up the tunnel until a mote beyond the frontier answers, and then midway between the two. */
export function mission(tt: Kernel, number: number, { moteX, moteY, end }: Chart) {
  let status = Status.Idle;
  let [frontier, beyond] = [0, Infinity];
  let gap = { x: 0, y: 0 };
  tt.createLog("status");

  function become(next: number) {
    if (next !== status) tt.logValue("status", (status = next));
  }

  return {
    get status() {
      return status;
    },

    order(given: number) {
      if (status !== Status.Idle) return;
      frontier = given;
      become(Status.Searching);
    },

    hear(mote: number) {
      if (status === Status.Idle || status === Status.Relay || mote <= frontier || mote >= beyond) return;
      beyond = mote;
      const midway = (places: number[]) => (places[frontier - 1] + places[beyond - 1]) / 2;
      gap = { x: midway(moteX), y: Math.min(Math.max(midway(moteY), -FURTHEST_ASIDE), FURTHEST_ASIDE) };
      mark("Goal", { kind: "target", ...gap });
      become(Status.Approaching);
    },

    /** Undefined while it is to stand still. */
    goalFrom({ x }: Pose) {
      if (status === Status.Approaching) return gap;
      return status === Status.Searching && x < end - END_MARGIN ? { x: x + SEARCH_AHEAD, y: 0 } : undefined;
    },

    checkArrival({ x, y }: Pose, [advice]: number[]) {
      // On a lane it cannot reach the goal itself, and stops beside it.
      const left = advice === Advice.Lane ? gap.x - x : Math.hypot(gap.x - x, gap.y - y);
      if (status !== Status.Approaching || (left > ARRIVAL && advice !== Advice.Park)) return;
      become(Status.Relay);
      mark("Goal", undefined);
      story(`Relay: robot ${number} parks between motes ${frontier} and ${beyond}`);
    },
  };
}

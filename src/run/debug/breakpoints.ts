import type { Seconds } from "../../sim/devs/time";
import type { CodeLine } from "./trace";

type Path = readonly string[];

export type Breakpoint =
  | { kind: "time"; time: Seconds }
  /** Any transition of the block, or of anything in it. */
  | { kind: "block"; path: Path }
  /** Without a task, any of the kernel's; with a subsystem's path, any kernel in it. Likewise for networks and nodes. */
  | { kind: "deadline"; path: Path; task?: string }
  | { kind: "loss"; path: Path; node?: number }
  /** A scope's column, or an element of another block's outputs. */
  | { kind: "signal"; path: Path; column: number; level: number }
  | ({ kind: "line" } & CodeLine);

/** Why a run has paused. */
export interface Hit {
  breakpoint: Breakpoint;
  text: string;
  path?: Path;
  /** The task or the node that it concerns, as its schedule is named. */
  row?: string;
}

/** Where a run is to pause by itself. Breakpoints do not count on the way. */
export type Goal = { transition: number } | { time: Seconds };

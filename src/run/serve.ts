import type { FileReader } from "../model/file-names";
import { type Command, hasEnded, type Report, type Speed } from "./protocol";
import { Simulation, wallMilliseconds } from "./simulation";

/** What differs between a worker in the browser and one in Node. */
export interface WorkerHost {
  send(report: Report, transfer: ArrayBuffer[]): void;
  /** Calls back after pending commands have come in, and not before this many milliseconds. */
  later(callback: () => void, milliseconds: number): void;
  readFile?: FileReader;
}

/** A command waits for one slice at most. */
const SLICE_MILLISECONDS = 10;
const REPORT_MILLISECONDS = 50;

/** Drives one simulation in slices, so that it can be paused, paced and watched. */
class RunDriver {
  private effort = 1;
  private lastReport = -Infinity;
  private isScheduled = false;
  private pace = { speed: Infinity, wallStart: 0, timeStart: 0 };

  constructor(
    private readonly simulation: Simulation,
    private readonly host: WorkerHost,
  ) {}

  setSpeed(speed: Speed): void {
    this.pace = { speed, wallStart: wallMilliseconds(), timeStart: this.simulation.time };
  }

  setStatus(status: "running" | "paused" | "stopped"): void {
    if (!hasEnded(this.simulation.status)) this.simulation.status = status;
    this.setSpeed(this.pace.speed);
    this.report();
    this.schedule(0);
  }

  private schedule(milliseconds: number): void {
    if (this.isScheduled || this.simulation.status !== "running") return;
    this.isScheduled = true;
    this.host.later(() => {
      this.isScheduled = false;
      if (this.simulation.status === "running") this.slice();
    }, milliseconds);
  }

  private slice(): void {
    const began = wallMilliseconds();
    const { speed, wallStart, timeStart } = this.pace;
    const until = speed === Infinity ? Infinity : timeStart + (speed * (began - wallStart)) / 1000;
    let isAhead = false;
    for (let now = began; !isAhead && now - began < SLICE_MILLISECONDS;) {
      const before = now;
      isAhead = this.simulation.advance(this.effort, until);
      now = wallMilliseconds();
      // Reading the clock costs as much as several cycles, so it is read about once a millisecond.
      if (!isAhead) this.effort = now - before < 1 ? this.effort * 2 : Math.ceil(this.effort / 2);
    }
    if (hasEnded(this.simulation.status) || wallMilliseconds() - this.lastReport >= REPORT_MILLISECONDS) this.report();
    this.schedule(isAhead ? SLICE_MILLISECONDS : 0);
  }

  private report(): void {
    const report = this.simulation.report();
    this.lastReport = wallMilliseconds();
    this.host.send(
      report,
      report.records.chunks.map(({ rows }) => rows.buffer),
    );
  }
}

/** The worker's side of a run. Returns the function that takes its commands. */
export function serveRun(host: WorkerHost): (command: Command) => void {
  let driver: RunDriver | undefined;
  return (command) => {
    if (command.kind === "start")
      driver = new RunDriver(new Simulation(command.model, { ...command.options, readFile: host.readFile }), host);
    if ("speed" in command) driver?.setSpeed(command.speed);
    if (command.kind !== "speed") driver?.setStatus(STATUS_AFTER[command.kind]);
  };
}

const STATUS_AFTER = { start: "running", resume: "running", pause: "paused", stop: "stopped" } as const;

import type { FileReader } from "../model/file-names";
import { Course } from "./debug/course";
import { type Command, hasEnded, type Report, type Speed } from "./protocol";
import { Simulation, wallMilliseconds } from "./simulation";

/** What differs between a worker in the browser and one in Node. */
export interface WorkerHost {
  /** Copies the rows. Once a thread has given one buffer away, V8 checks for that at every use of a typed array. */
  send(report: Report): void;
  /** Calls back after pending commands have come in, and not before this many milliseconds. */
  later(callback: () => void, milliseconds: number): void;
  readFile?: FileReader;
}

/** A command waits for one slice at most. */
const SLICE_MILLISECONDS = 10;
const REPORT_MILLISECONDS = 50;
/**
 * A report costs time for each series in it. At a fixed pace, ten times the series would go into ten times the reports.
 * So a run that has no time to spare waits this long for each, which is about ten times what sending and reading it cost.
 */
const MILLISECONDS_PER_SERIES = 0.15;
const MOST_REPORT_MILLISECONDS = 1000;
/** The run waits for a reader that is this many reports behind, or they would pile up without end. */
const MOST_UNREAD = 20;

/** Drives one simulation in slices, so that it can be paused, paced and watched. */
class RunDriver {
  private effort = 1;
  private lastReport = -Infinity;
  private seriesReported = 0;
  private isScheduled = false;
  private unread = 0;
  private pace = { speed: Infinity, wallStart: 0, timeStart: 0 };

  constructor(
    readonly simulation: Simulation,
    readonly course: Course,
    private readonly host: WorkerHost,
  ) {}

  setSpeed(speed: Speed): void {
    this.pace = { speed, wallStart: wallMilliseconds(), timeStart: this.simulation.time };
  }

  setStatus(status: "running" | "paused" | "stopped"): void {
    if (!hasEnded(this.simulation.status)) this.simulation.status = status;
    this.course.hit = undefined;
    if (status !== "running") this.course.goal = undefined;
    this.setSpeed(this.pace.speed);
    this.report();
    this.schedule(0);
  }

  noteReceipt(): void {
    this.unread--;
    this.schedule(0);
  }

  private schedule(milliseconds: number): void {
    if (this.isScheduled || this.unread >= MOST_UNREAD || this.simulation.status !== "running") return;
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
      isAhead = this.course.advance(this.effort, until);
      now = wallMilliseconds();
      // Reading the clock costs as much as several cycles, so it is read about once a millisecond.
      if (!isAhead) this.effort = now - before < 1 ? this.effort * 2 : Math.ceil(this.effort / 2);
    }
    if (this.simulation.status !== "running" || this.isReportDue(isAhead)) this.report();
    this.schedule(isAhead ? SLICE_MILLISECONDS : 0);
  }

  private isReportDue(isAhead: boolean): boolean {
    const patience = isAhead ? 0 : Math.min(MILLISECONDS_PER_SERIES * this.seriesReported, MOST_REPORT_MILLISECONDS);
    return wallMilliseconds() - this.lastReport >= Math.max(REPORT_MILLISECONDS, patience);
  }

  report(): void {
    const report = { ...this.simulation.report(), hit: this.course.hit, traced: this.course.drain() };
    this.lastReport = wallMilliseconds();
    this.seriesReported = report.records.chunks.length;
    this.unread++;
    this.host.send(report);
  }
}

/** The worker's side of a run. Returns the function that takes its commands. */
export function serveRun(host: WorkerHost): (command: Command) => void {
  let driver: RunDriver | undefined;
  return (command) => {
    if (command.kind === "start") {
      const simulation = new Simulation(command.model, { ...command.options, readFile: host.readFile });
      driver = new RunDriver(simulation, new Course(simulation, command.options), host);
    }
    if (!driver) return;
    if (command.kind === "received") return driver.noteReceipt();
    if ("speed" in command) driver.setSpeed(command.speed);
    if ("breakpoints" in command && command.breakpoints) driver.course.breakAt(command.breakpoints);
    if ("goal" in command) driver.course.goal = command.goal;
    if (command.kind === "tune") {
      driver.simulation.tune(command.name, command.value);
      if (driver.simulation.status === "paused") driver.report();
    } else if (command.kind !== "speed" && command.kind !== "breakpoints") driver.setStatus(STATUS_AFTER[command.kind]);
  };
}

const STATUS_AFTER = {
  start: "running",
  resume: "running",
  "run to": "running",
  pause: "paused",
  stop: "stopped",
} as const;

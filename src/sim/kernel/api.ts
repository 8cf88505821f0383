import type { UserValue } from "../ports/api";

/** Who runs first: the smallest priority number, the shortest relative deadline, or the earliest absolute one. */
export type Policy = "prioFP" | "prioDM" | "prioEDF";

/** Runs one segment and returns its execution time in seconds. A negative number ends the job. */
export type SegmentFunction<Data = UserValue> = (segment: number, data: Data) => number;

/** Each `yield` ends a segment and gives its execution time in seconds. Returning ends the job. */
export type GeneratorCode<Data = UserValue> = (data: Data) => Generator<number, void, void>;

/** The code of a task or a handler. It runs in zero time, and asks for processor time between its segments. */
export type Code<Data = UserValue> = SegmentFunction<Data> | GeneratorCode<Data>;

/** 1 response time, 2 release latency, 3 start latency, 4 execution time. */
export type TaskLogKind = 1 | 2 | 3 | 4;

/** The primitives of one simulated computer. Times are in seconds, and channels count from 1. */
export interface Kernel {
  /** Chooses the scheduling policy. Call it first, once, in the init function. */
  initKernel(policy: Policy): void;
  /** The block's `arg`. */
  getInitArg(): UserValue;
  /** Stores a value in the kernel's one free slot. */
  setUserData(value: UserValue): void;
  /** The value last given to `setUserData`. */
  getUserData(): UserValue;
  /** Leaves a task or a handler out of the recorded schedule. Only in the init function. */
  noSchedule(name: string): void;
  /** Ends the run now, as failed. */
  abortSimulation(): never;

  /** Creates a task without a job. `deadline` is relative to each job's arrival. */
  createTask(name: string, deadline: number, code: Code, data?: UserValue): void;
  /** Creates a task with one job that arrives at `start`, or none if that is negative. */
  createTask(name: string, start: number, deadline: number, code: Code, data?: UserValue): void;
  /** Creates a task whose jobs arrive at start + k·period. Its deadline is its period. */
  createPeriodicTask(name: string, start: number, period: number, code: Code, data?: UserValue): void;
  /** Creates a periodic task that starts at time 0. */
  createPeriodicTask(name: string, period: number, code: Code, data?: UserValue): void;
  /** Creates a periodic task with a priority. */
  createPeriodicTask(name: string, start: number, period: number, priority: number, code: Code, data?: UserValue): void;
  /** Makes a job of the task arrive, now or at a later time. It queues if the task is busy. */
  createJob(task: string, time?: number): void;
  /** Makes segment `segment` the next to run. Not for generators, which can loop. */
  setNextSegment(segment: number): void;
  /** The kernel's time. */
  currentTime(): number;
  /** The name of the task or handler whose code is running. */
  currentTask(): string;

  /** Sets a task's priority, 0 or more. Under `prioFP` the smallest number runs first. */
  setPriority(priority: number, task?: string): void;
  /** A task's priority: 0 until it is set. */
  getPriority(task?: string): number;
  /** Sets a task's relative deadline. The present job's becomes its release plus that. */
  setDeadline(deadline: number, task?: string): void;
  /** A task's relative deadline. */
  getDeadline(task?: string): number;
  /** Sets the absolute deadline of the present job alone. */
  setAbsDeadline(time: number, task?: string): void;
  /** The absolute deadline of the present job. */
  getAbsDeadline(task?: string): number;
  /** Sets the period that applies after the next arrival. The deadline stays. */
  setPeriod(period: number, task?: string): void;
  /** A periodic task's period. */
  getPeriod(task?: string): number;
  /** Sets a task's worst-case execution time, which is the budget of each job released from now on. */
  setWCET(wcet: number, task?: string): void;
  /** A task's worst-case execution time: its first deadline until it is set. */
  getWCET(task?: string): number;
  /** Sets what is left of the present job's budget. */
  setBudget(budget: number, task?: string): void;
  /** What is left of the present job's budget. It is negative after an overrun. */
  getBudget(task?: string): number;
  /** When the present job was asked for. */
  getArrival(task?: string): number;
  /** When the present job became ready, which is later than its arrival if it had to queue. */
  getRelease(task?: string): number;
  /** All the processor time that a task or a handler has received. */
  getCPUTime(name: string): number;
  /** The `data` that a task's code receives. */
  getData(task: string): UserValue;
  /** Replaces the `data` that a task's code receives. */
  setData(task: string, data: UserValue): void;

  /** Creates an interrupt handler. Handlers run before all tasks, the smallest priority number first. */
  createHandler(name: string, priority: number, code: Code, data?: UserValue): void;
  /** The old name of `createHandler`. */
  createInterruptHandler(name: string, priority: number, code: Code, data?: UserValue): void;
  /** Invokes a handler once, at an absolute time. */
  createTimer(name: string, time: number, handler: string): void;
  /** Invokes a handler at start + k·period. */
  createPeriodicTimer(name: string, start: number, period: number, handler: string): void;
  /** Invokes a handler every period, from time 0. */
  createPeriodicTimer(name: string, period: number, handler: string): void;
  /** Stops a timer. Invocations that it has already made stand. */
  removeTimer(name: string): void;
  /** Invokes a handler at each edge of a trigger input, but not within `minimumInterval` of the last. */
  attachTriggerHandler(trigger: number, handler: string, minimumInterval?: number): void;
  /** In a handler: what invoked it, a timer's name or `trigger:n`. */
  getInvoker(): string;
  /** In a handler: when it was invoked. */
  getInvokerTime(): number;

  /** The value at an analog input now. In the init function it is 0. */
  analogIn(channel: number): number;
  /** Sets an analog output, which holds the value until the next write. */
  analogOut(channel: number, value: number): void;

  /** Creates a log for the code to write to. Only in the init function. */
  createLog(name: string): void;
  /** Logs each job of a task: 1 response time, 2 release latency, 3 start latency, 4 execution time. */
  createLog(task: string, kind: TaskLogKind, name: string): void;
  /** Writes a value to a log. */
  logValue(log: string, value: number): void;
  /** Writes the simulation time to a log. */
  logNow(log: string): void;
  /** Starts timing an interval. */
  logStart(log: string): void;
  /** Writes the time since the oldest `logStart` that has not been stopped. */
  logStop(log: string): void;
}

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

export type HookKind = "arrival" | "release" | "start" | "suspend" | "resume" | "finish";

/** A task as a hook or a priority function sees it. Times are in seconds, by the kernel's clock. */
export interface TaskView {
  readonly name: string;
  readonly priority: number;
  /** The relative deadline. */
  readonly deadline: number;
  /** `Infinity` if the task is not periodic. */
  readonly period: number;
  readonly wcet: number;
  /** When its present job arrived. */
  readonly arrival: number;
  /** When its present job was released, or last woke from a sleep. */
  readonly release: number;
  /** The absolute deadline of its present job. */
  readonly absDeadline: number;
  /** What is left of its present job's budget. */
  readonly budget: number;
  readonly data: UserValue;
}

/** What `stamp` gives. It is plain data, so messages and mailboxes can carry it. */
export interface Stamp {
  readonly name: string;
  /** In simulation time, whatever the kernel's clock reads. */
  readonly time: number;
}

/** What `getMsg` gives. */
export interface ReceivedMessage<Data = UserValue> {
  /** This node's own copy. */
  data: Data;
  /** The sender's node. */
  sender: number;
  /** When it was sent, by the sender's clock. */
  timestamp: number;
  /** On a radio, the level at which it arrived, in dBm. On a wire, 0. */
  signalPower: number;
}

/** What became of a message that this kernel sent. */
export interface Outcome<Data = UserValue> {
  data: Data;
  /** As given to `sendMsg`. */
  receiver: number;
  /** When it was sent, by this kernel's clock. */
  timestamp: number;
  /** Whether any node got it. */
  delivered: boolean;
  /** The nodes that got it. */
  receivers: number[];
  /** Why it was lost, such as "collision" or "too weak". For a broadcast, why the last lost copy was. */
  reason: string | undefined;
  /** How often it was transmitted. */
  attempts: number;
}

export type NetworkParameter = "predelay" | "postdelay" | "transmitpower" | "staticsegment";

/** The primitives of one simulated computer. Times are in seconds, and channels count from 1. */
export interface Kernel {
  /** Gives the kernel several cores. Only in the init function, before `initKernel`. */
  setNumberOfCPUs(count: number): void;
  /** Chooses the policy, or a function whose smallest result runs, and the cost of a context switch. Call it first, once. */
  initKernel(policy: Policy | ((task: TaskView) => number), overhead?: number): void;
  /** The block's `arg`. */
  getInitArg(): UserValue;
  /** The present value of a parameter of the model, or of a subsystem around the block. It follows a slider during a run. */
  parameter(name: string): UserValue;
  /** Stores a value in the kernel's one free slot. */
  setUserData(value: UserValue): void;
  /** The value last given to `setUserData`. */
  getUserData(): UserValue;
  /** Sets the speed of all cores, 1 at first, or the watts on the `power` output, 0 at first. */
  setKernelParameter(name: "cpuscaling" | "energyconsumption", value?: number): void;
  /** Lets a task run undisturbed by other tasks, or a handler by anything, once it has started. */
  nonPreemptible(name: string): void;
  /** Leaves a task, a handler or `"CShandler"` out of the recorded schedule. Only in the init function. */
  noSchedule(name: string): void;
  /** Ends the run now, as failed. */
  abortSimulation(): never;
  /** Ends the run successfully, once the present instant is over. */
  stop(reason?: string): void;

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
  /** Ends another task's present job, wherever it is. The job leaves any queue and gives up its monitors. */
  killJob(task: string): void;
  /** Makes segment `segment` the next to run. Not for generators, which can loop. */
  setNextSegment(segment: number): void;
  /** Has the task sleep, from the end of the segment, until the kernel's clock reads `time`. */
  sleepUntil(time: number): 0;
  /** Has the task sleep, from the end of the segment, for this long. */
  sleep(duration: number): 0;
  /** Reads the kernel's clock. Given a time, it sets the clock and returns the old reading. */
  currentTime(newTime?: number): number;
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
  /** Moves a task to a core, from its next release or wake-up. */
  setCPUAffinity(task: string, core: number): void;
  /** A task's core: 1 until it is set. */
  getCPUAffinity(task: string): number;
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
  /** Invokes a handler when a job of the task reaches its deadline unfinished. The job goes on. */
  attachDLHandler(task: string, handler: string): void;
  /** Invokes a handler when a job of the task has used up its budget. The job goes on. */
  attachWCETHandler(task: string, handler: string): void;
  /** Calls a function, in zero time, at a stage in the life of each of the task's jobs. */
  attachHook(task: string, kind: HookKind, hook: (task: TaskView) => void): void;
  /** In a handler: what invoked it. That is a timer's name, `trigger:n`, `network:n`, `outcome:n`, `DLtimer:TASK` or `WCETtimer:TASK`. */
  getInvoker(): string;
  /** In a handler: when it was invoked. */
  getInvokerTime(): number;

  /** Creates a counting semaphore. It has no priority inheritance. */
  createSemaphore(name: string, initial: number, max?: number): void;
  /** Lowers a semaphore's count, and blocks if it was 0. Write `yield tt.take(…)`. */
  take(semaphore: string): 0;
  /** Raises a semaphore's count, unless it is at its maximum, and wakes the task that has waited longest. */
  give(semaphore: string): void;
  /** Creates a lock with priority inheritance. */
  createMonitor(name: string): void;
  /** Takes a monitor, and blocks while it is held. Write `yield tt.enterMonitor(…)`. */
  enterMonitor(monitor: string): 0;
  /** Gives up a monitor, and hands it to the most urgent task that waits for it. */
  exitMonitor(monitor: string): void;
  /** Creates an event to wait for, free or bound to a monitor. */
  createEvent(name: string, monitor?: string): void;
  /** Blocks until the event is notified, and gives up its monitor meanwhile. Write `yield tt.wait(…)`. */
  wait(event: string): 0;
  /** Lets the most urgent task that waits for the event go on. If none waits, nothing happens. */
  notify(event: string): void;
  /** Lets all tasks that wait for the event go on. */
  notifyAll(event: string): void;
  /** Creates a first-in, first-out queue for at most `size` messages, or any number. */
  createMailbox(name: string, size?: number): void;
  /** Adds a message, and blocks while the mailbox is full. Write `yield tt.post(…)`. */
  post(mailbox: string, message: UserValue): 0;
  /** Adds a message and returns true, or returns false if the mailbox is full. */
  tryPost(mailbox: string, message: UserValue): boolean;
  /** Reserves the oldest message for `retrieve`, and blocks while there is none. Write `yield tt.fetch(…)`. */
  fetch(mailbox: string): 0;
  /** The message that `fetch` reserved. */
  retrieve(mailbox: string): UserValue;
  /** Takes the oldest message, or returns `undefined` if there is none. */
  tryFetch(mailbox: string): UserValue;

  /** Creates a constant bandwidth server. When its budget runs out, type 0 (soft) postpones its deadline and type 1 (hard) waits. */
  createCBS(name: string, budget: number, period: number, type?: 0 | 1): void;
  /** Lets a task run on a CBS's budget, and under EDF by its deadline. */
  attachCBS(task: string, server: string): void;
  /** Sets a CBS's budget and period, from its next recharge. */
  setCBSParameters(server: string, budget: number, period: number): void;
  /** A CBS's whole budget for a period, not what is left of it. */
  getCBSBudget(server: string): number;
  /** A CBS's period. */
  getCBSPeriod(server: string): number;
  /** How many periods a CBS has begun. */
  getCBSPeriods(server: string): number;
  /** How often a CBS has been recharged after running out. */
  getCBSOverruns(server: string): number;
  /** Creates a total bandwidth server, which gives each job a deadline that keeps to this share of the processor. */
  createTBS(name: string, bandwidth: number): void;
  /** Has a TBS give the deadlines of a task's jobs. Set the task's WCET first. */
  attachTBS(task: string, server: string): void;
  /** Runs tasks by a repeating table of slots. It lists tasks by their order of creation, from 1, or 0 for none. Only in the init function. */
  createTimeTriggeredDispatcher(name: string, slotLength: number, table: number[]): void;
  /** Has a dispatcher hold a task back at the start of every slot. The tasks in its table are attached already. */
  attachTimeTriggeredDispatcher(task: string, dispatcher: string): void;

  /** The value at an analog input now. In the init function it is 0. */
  analogIn(channel: number): number;
  /** Sets an analog output, which holds the value until the next write. */
  analogOut(channel: number, value: number): void;
  /** Takes one step of a discrete-time diagram, a definition or a model file, and returns its first `outputs` outputs. */
  callBlockSystem(outputs: number, inputs: number[], name: string): number[];

  /** Sends a copy of `data` to a node, to `[network, node]`, or with 0 to all. It never blocks. The priority is this node's number less 1 unless given. */
  sendMsg(
    receiver: number | [number, number],
    data: UserValue,
    bits: number,
    priority?: number,
    messageId?: number,
  ): void;
  /** Takes the oldest message that has been delivered, or returns `undefined` if there is none. */
  getMsg<Data = UserValue>(network?: number): ReceivedMessage<Data> | undefined;
  /** Invokes a handler, or gives a task a job, for each message or ping that arrives. */
  attachNetworkHandler(name: string): void;
  /** The same, for one of several networks. */
  attachNetworkHandler(network: number, name: string): void;
  /** Takes back this node's messages that have not begun to be sent, and returns how many. */
  discardUnsentMessages(network?: number): number;
  /** Sets this node's delay before sending or after receiving, its transmit power in dBm, or with 1 its use of FlexRay's static segment. */
  setNetworkParameter(name: NetworkParameter, value: number): void;
  /** The same, for one of several networks. */
  setNetworkParameter(network: number, name: NetworkParameter, value: number): void;
  /** Emits a ping on an ultrasound network. */
  ultrasoundPing(network?: number): void;
  /** Invokes a handler, or gives a task a job, when a message sent from now on has been delivered or lost for good. */
  attachOutcomeHandler(name: string): void;
  /** The same, for one of several networks. */
  attachOutcomeHandler(network: number, name: string): void;
  /** Takes the oldest such outcome, or returns `undefined` if there is none. */
  getOutcome<Data = UserValue>(network?: number): Outcome<Data> | undefined;

  /** Creates a log for the code to write to. Only in the init function. */
  createLog(name: string): void;
  /** Logs each job of a task: 1 response time, 2 release latency, 3 start latency, 4 execution time. */
  createLog(task: string, kind: TaskLogKind, name: string, size?: number): void;
  /** Creates a log that is reported as `variable`, and keeps only its first `size` rows. */
  createLog(name: string, variable: string, size: number): void;
  /** Writes a value to a log. */
  logValue(log: string, value: number): void;
  /** Writes the simulation time to a log. */
  logNow(log: string): void;
  /** Starts timing an interval. */
  logStart(log: string): void;
  /** Writes the time since the oldest `logStart` that has not been stopped. */
  logStop(log: string): void;
  /** Gives a token of this moment, to be passed on with the data whose latency is wanted. */
  stamp(name: string): Stamp;
  /** Writes the token's age, in simulation time, to a log with the token's name. */
  reached(token: Stamp): void;
}

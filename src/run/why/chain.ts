import type { Netlist } from "../../compile/netlist";
import { isSamePath } from "../../model/paths";
import type { CauseId } from "../../sim/devs/outbox";
import { EffectKind } from "../../sim/ports/causes";
import type { RunRecord } from "../record";
import { between } from "../sample";
import type { CauseTable, Effect, NotedCall } from "./cause-table";
import { frameSteps } from "./frame-steps";
import { JobSteps } from "./job-steps";
import type { Link, Step, Whereabouts } from "./link";

/** A run that has recorded its details and its causes. */
export interface Evidence {
  record: RunRecord;
  causes: CauseTable;
  netlist: Netlist;
}

/** Two nodes that answer each other make a chain as long as the run. */
const MOST_EFFECTS = 40;

const blockOf = ({ path }: { path: readonly string[] }): Whereabouts => ({ path, actor: path.join("/") });

/** Tells an effect's causes from the first on. It only moves forward in time, and leaves no gap. */
export class Chain {
  readonly links: Link[] = [];
  /** Whether there are earlier causes than it tells. */
  readonly isCut: boolean;
  /** The last of them is the one asked about. */
  private readonly effects: Effect[] = [];
  private now: number;
  /** The job that the chain is in, and whether its sample has been told. */
  private job: JobSteps | undefined;
  private hasSampled = false;

  /** With `since`, it begins at that time, whether the causes reach further back or not as far. */
  constructor(
    private readonly evidence: Evidence,
    last: Effect | undefined,
    private readonly since?: number,
  ) {
    let effect = last;
    for (; effect && this.effects.length < MOST_EFFECTS; effect = evidence.causes.effect(effect.cause))
      this.effects.unshift(effect);
    this.now = since ?? this.effects.at(0)?.time ?? 0;
    this.isCut = effect !== undefined && this.effects[0].time >= this.now;
  }

  includes(id: CauseId): boolean {
    return this.effects.some((effect) => effect.id === id);
  }

  /**
   * Goes through the effects. If the last is a job, a read or a frame, it is followed on until `end`. With `isWhole`, a
   * last job is told from its arrival even if it has slept since.
   */
  tell(end: number, { isWhole = false } = {}): this {
    this.effects.forEach((effect, index) => {
      const next = this.effects.at(index + 1);
      if (index === 0) this.begin(effect, next?.time ?? (isWhole ? effect.time : end));
      else this.enter(effect, this.effects[index - 1]);
      if (effect.kind === EffectKind.Frame) this.carry(effect, next, end);
      else if (effect.kind !== EffectKind.Write) this.work(effect, next, end);
    });
    return this;
  }

  add({ until, ...step }: Step): void {
    if (step.kind === "event" ? until < this.now : until <= this.now) return;
    const previous = this.links.at(-1);
    // Taking a message does not interrupt a job.
    if (step.kind === "running" && previous?.text === step.text && previous.actor === step.actor && !step.detail)
      previous.seconds = between(previous.time, until);
    else this.links.push({ ...step, time: this.now, seconds: between(this.now, until) });
    this.now = until;
  }

  /** An event of the job that made the call, or of the one that the chain is in, or else of the block. */
  addEvent(text: string, { time, path, code, cause }: Pick<NotedCall, "time" | "path"> & Partial<NotedCall>): void {
    const effect = cause === undefined ? undefined : this.evidence.causes.effect(cause);
    const whereabouts = (effect ? this.jobOf(effect) : this.job)?.whereabouts ?? blockOf({ path });
    this.add({ ...whereabouts, code: code ?? whereabouts.code, kind: "event", text, until: time });
  }

  private begin(effect: Effect, nextTime: number): void {
    this.job = this.jobOf(effect);
    const place = this.job?.whereabouts ?? blockOf(effect);
    // A task that loops for ever has one job, and what set it going this time is its waking.
    const waking = effect.kind === EffectKind.Job ? this.job?.lastWaking(nextTime) : undefined;
    const time = waking ?? effect.time;
    if (this.since === undefined) this.now = time;
    else if (time <= this.since) return;
    const detail = "The stamp came by a way that leaves no cause, such as a shared variable.";
    this.add({ ...place, kind: "waiting", text: "Waited to be picked up", detail, until: time });
    const text = {
      [EffectKind.Job]: waking === undefined ? "The job arrived" : "Woke from a sleep",
      [EffectKind.Write]: `Wrote ${effect.name}`,
      [EffectKind.Read]: "Took a message",
      [EffectKind.Frame]: "A message was sent",
    }[effect.kind];
    this.add({ ...place, kind: "event", text, until: time });
  }

  /** From the moment at which `cause` was done with its part, to that of the effect. */
  private enter(effect: Effect, cause: Effect): void {
    const { kind, time, name } = effect;
    const job = this.jobOf(effect);
    const place = job?.whereabouts ?? blockOf(effect);
    const wait = (text: string, until = time) => this.add({ ...place, kind: "waiting", text, until });
    if (kind === EffectKind.Job) {
      wait("Waited until it was due");
      this.add({ ...place, kind: "event", text: "The job arrived", until: time });
    } else if (kind === EffectKind.Read) {
      // A job that was there before the message has its own account of the time.
      wait(cause.kind === EffectKind.Frame ? "Lay in the input queue" : "Lay in the mailbox", job?.arrival.time);
      for (const step of job?.between(this.now, time) ?? []) this.add(step);
    } else if (!this.job) {
      wait("Held by the block");
      if (kind === EffectKind.Write) this.add({ ...place, kind: "event", text: `Wrote ${name}`, until: time });
    }
    this.job = job;
  }

  private carry(frame: Effect, next: Effect | undefined, end: number): void {
    const network = this.evidence.netlist.networks.find(({ part }) => isSamePath(part.path, frame.path));
    const nodes = [...(network?.stations ?? [])]
      .filter(([, stations]) => next && stations.some(({ part }) => isSamePath(part.path, next.path)))
      .map(([node]) => node);
    for (const step of frameSteps(this.evidence.record, frame, nodes, next?.time ?? end)) this.add(step);
  }

  /** The job's part, up to the call that leads to the next effect. */
  private work(effect: Effect, next: Effect | undefined, end: number): void {
    const call = next && this.callFor(next, effect);
    const until = call?.time ?? next?.time ?? end;
    const runTo = (time: number) => this.job?.between(this.now, time).forEach((step) => this.add(step));
    const sample = this.hasSampled
      ? undefined
      : this.evidence.causes.callsOf(["analogIn"], this.now, until, effect.id).at(0);
    if (sample) {
      // Only the first is told: later jobs also read references and the like.
      this.hasSampled = true;
      runTo(sample.time);
      this.addEvent(`Sampled in${sample.argument}`, sample);
    }
    // A stamp is mostly reached where its value is put out.
    const isAtStamp = !next && this.since !== undefined;
    const write = isAtStamp && this.evidence.causes.callsOf(["analogOut"], this.now, until, effect.id).at(-1);
    if (write) {
      runTo(write.time);
      this.addEvent(`Wrote out${write.argument}`, write);
    }
    runTo(until);
    if (next) this.addEvent(describeCall(next, call), call ?? { time: until, path: effect.path });
  }

  private callFor(effect: Effect, cause: Effect): NotedCall | undefined {
    const { causes } = this.evidence;
    const { kind, time, name, subject } = effect;
    switch (kind) {
      case EffectKind.Write:
        return causes.callsOf(["analogOut"], time, time, cause.id).findLast((call) => +call.argument === subject + 1);
      case EffectKind.Frame:
        return causes
          .callsOf(["sendMsg", "ultrasoundPing"], time, time, cause.id)
          .at(causes.elderSiblings(effect, time));
      case EffectKind.Read:
        return causes.callsOf(["post", "tryPost"], cause.time, time, cause.id).at(causes.elderSiblings(effect, 0));
      case EffectKind.Job: {
        const calls = causes.callsOf(["createJob", "createTimer", "createPeriodicTimer"], cause.time, time, cause.id);
        return (
          calls.findLast((call) => call.primitive === "createJob" && call.argument === name) ??
          calls.findLast((call) => call.primitive !== "createJob")
        );
      }
    }
  }

  private jobOf({ job }: Effect): JobSteps | undefined {
    const { record, causes } = this.evidence;
    const arrival = causes.effect(job);
    return arrival && new JobSteps(record, causes, arrival);
  }
}

function describeCall({ kind, name }: Effect, call: NotedCall | undefined): string {
  switch (kind) {
    case EffectKind.Write:
      return `Wrote ${name}`;
    case EffectKind.Frame:
      return "Sent a message";
    case EffectKind.Read:
      return call ? `Posted to "${call.argument}"` : "Posted a message";
    case EffectKind.Job:
      return call && call.primitive !== "createJob" ? `Set the timer "${call.argument}"` : `Asked for a job of ${name}`;
  }
}

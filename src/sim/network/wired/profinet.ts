import { Cadence, NEVER, type Ticks, toTicks } from "../../devs/time";
import { BROADCAST, type Message } from "../../ports/messages";
import { ScheduleState } from "../../ports/records";
import type { Frame } from "../frame";
import type { Medium } from "../medium";
import type { Traffic } from "../traffic";
import { type IrtRow, IrtTraffic } from "./profinet-irt";
import { type NrtSettings, NrtTraffic } from "./profinet-nrt";

export interface ProfinetSettings extends NrtSettings {
  /** In bits. */
  syncLength: number;
  irtSchedule: readonly IrtRow[];
}

export function irtLength(rows: readonly IrtRow[]): number {
  return rows.reduce((longest, { start, duration }) => Math.max(longest, start + duration), 0);
}

/** PROFINET IO: a cycle of synchronisation, scheduled IRT rows, and switched NRT traffic. */
export class Profinet implements Medium {
  readonly repeats = true;
  nextTime: Ticks = NEVER;
  private readonly irt: IrtTraffic;
  private readonly nrt: NrtTraffic;
  private readonly cycles: Cadence;
  private readonly nrtStarts: Cadence;

  constructor(traffic: Traffic, settings: ProfinetSettings) {
    const { rate, syncLength, nrtLength, irtSchedule } = settings;
    const [irtStart, nrtStart] = [syncLength / rate, syncLength / rate + irtLength(irtSchedule)];
    const everyCycle = (offset: number) => new Cadence(toTicks(offset), nrtStart + nrtLength / rate);
    this.cycles = everyCycle(0);
    this.nrtStarts = everyCycle(nrtStart);
    this.nrt = new NrtTraffic(traffic, settings);
    const rows = irtSchedule.map((row) => ({ ...row, times: everyCycle(irtStart + row.start) }));
    this.irt = new IrtTraffic(traffic, rows, (node) => this.nrt.hasUnadmitted(node));
  }

  objectionTo({ id, sender, receiver }: Message) {
    if (id !== 0) return undefined;
    if (receiver !== BROADCAST && receiver !== sender) {
      if (this.nrt.hasRoute(sender, receiver)) return undefined;
      return {
        cause: `The network's "nodeGraph" has no route from node ${sender} to node ${receiver}.`,
        cure: `Correct its column ${receiver}, or name another receiver.`,
      };
    }
    return {
      cause: `PROFINET cannot take an NRT message ${receiver === sender ? "from a node to itself" : "for all nodes"}.`,
      cure: "Name another node as the receiver.",
    };
  }

  receiverOf(message: Message): number {
    return message.id === 0 ? message.receiver : (this.irt.rowFor(message)?.to ?? (message.receiver || message.sender));
  }

  enqueue(frame: Frame): void {
    this.irt.noteLatest(frame);
    (frame.message.id === 0 ? this.nrt : this.irt).enqueue(frame);
  }

  step(now: Ticks): void {
    const { irt, nrt, cycles, nrtStarts } = this;
    const cycle = cycles.indexAt(now);
    irt.step(now);
    nrt.step(now, now >= nrtStarts.at(cycle) ? cycles.at(cycle + 1) : undefined);
    const nextPhase = nrt.needsPhase ? nrtStarts.at(Math.max(0, nrtStarts.indexAt(now) + 1)) : NEVER;
    this.nextTime = Math.min(irt.nextTime, nrt.nextTime, nextPhase);
  }

  stateOf(node: number): ScheduleState {
    const states = [this.irt.stateOf(node), this.nrt.stateOf(node)];
    return [ScheduleState.Sending, ScheduleState.Waiting].find((state) => states.includes(state)) ?? ScheduleState.Idle;
  }

  unsent(node: number): Frame[] {
    return [...this.irt.unsent(node), ...this.nrt.unsent(node)];
  }

  discard(node: number): void {
    this.irt.forget(this.unsent(node));
    this.irt.discard(node);
    this.nrt.discard(node);
  }

  frames(): Frame[] {
    return [...this.irt.frames(), ...this.nrt.frames()];
  }

  whyStuck(frame: Frame): string | undefined {
    if (frame.message.id === 0) return this.nrt.whyStuck(frame);
    return this.irt.rowFor(frame.message)
      ? undefined
      : `the IRT schedule has no row for its id, ${frame.message.id}, at that node`;
  }
}

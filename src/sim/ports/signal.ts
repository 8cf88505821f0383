import type { CauseId, Outbox } from "../devs/outbox";
import type { Ticks } from "../devs/time";
import { type Causes, EffectKind } from "./causes";

/** Evaluates a scalar signal. The time must lie in the present step of every solver that it depends on. */
export type Reader = (time: Ticks) => number;

/** Evaluates several scalar signals at once. */
export type VectorReader = (time: Ticks, values: Float64Array) => void;

/** Where signals start: the held output of an atomic model, or a solver's trajectory. */
export class SignalSource {
  private readonly listeners: (() => void)[] = [];

  /** For observers. The listener runs just before a change, while the past can still be read. */
  beforeChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  protected announceChange(): void {
    for (let index = 0; index < this.listeners.length; index++) this.listeners[index]();
  }
}

/** A stepwise output: 0 at first, and then the last value written. */
export class HeldSignal extends SignalSource {
  readonly values: Float64Array;
  /** Whether anything but an observer reads it. */
  isUsed = false;
  /** A port that tells of its changes alone, and the value last told. */
  private elementPorts: { element: number; port: number; told: number }[] | undefined = undefined;

  constructor(width: number) {
    super();
    this.values = new Float64Array(width);
  }

  /** Sets one element. True if that changed it. */
  set(element: number, value: number): boolean {
    const old = this.values[element];
    if (value === old || (Number.isNaN(value) && Number.isNaN(old))) return false;
    this.announceChange();
    this.values[element] = value;
    return true;
  }

  setAll(values: ArrayLike<number>): boolean {
    let changed = false;
    for (let element = 0; element < values.length; element++) changed = this.set(element, values[element]) || changed;
    return changed;
  }

  /** Tells the readers of a change. */
  emit(outbox: Outbox, port: number, causes: Causes, cause: CauseId): void {
    const write = causes.add(EffectKind.Write, port, cause);
    outbox.emit(port, this.current(), write);
    if (!this.elementPorts) return;
    for (let index = 0; index < this.elementPorts.length; index++) {
      const own = this.elementPorts[index];
      if (Object.is(own.told, this.values[own.element])) continue;
      own.told = this.values[own.element];
      outbox.emit(own.port, own.told, write);
    }
  }

  /** Tells those who read only this element of its change. The others hear of all changes at once, on the signal's port. */
  emitElement(outbox: Outbox, element: number, write: CauseId): void {
    const own = this.elementPorts?.find((other) => other.element === element);
    if (own) outbox.emit(own.port, (own.told = this.values[element]), write);
  }

  portOf(element: number, addPort: () => number): number {
    let own = (this.elementPorts ??= []).find((other) => other.element === element);
    if (!own) this.elementPorts.push((own = { element, port: addPort(), told: 0 }));
    return own.port;
  }

  /** The value as an event carries it: a number, or a list for a vector. */
  current(): number | number[] {
    const { values } = this;
    if (values.length === 1) return values[0];
    // At full length at once: a radio's power has an element for each node, and changes twice a frame.
    const list = new Array<number>(values.length);
    for (let element = 0; element < values.length; element++) list[element] = values[element];
    return list;
  }
}

/** The states of one system of equations, known from the clock up to `horizon`. */
export abstract class Trajectory extends SignalSource {
  horizon: Ticks = 0;

  abstract stateAt(index: number, time: Ticks): number;
}

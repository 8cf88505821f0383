import { describeValue, didYouMean } from "../../text/wording";
import { SimulationError } from "../devs/error";
import type { Remark } from "../devs/model";
import type { CauseId, Outbox } from "../devs/outbox";
import { type Causes, EffectKind } from "../ports/causes";
import type { HeldSignal } from "../ports/signal";
import { type Graph, isSame } from "./graph";

/** A net's output ports. Each follows whichever object has its name at the end of a turn. */
export class Outputs {
  private readonly sent: unknown[];
  private readonly neverFound: Set<string>;

  constructor(
    private readonly graph: Graph,
    private readonly names: readonly string[],
    private readonly signals: readonly HeldSignal[],
    private readonly causes: Causes,
  ) {
    this.sent = names.map(() => 0);
    this.neverFound = new Set(names);
  }

  send(outbox: Outbox, cause: CauseId): void {
    this.names.forEach((name, port) => {
      const member = this.graph.members.get(name);
      if (!member) return;
      if (this.neverFound.size > 0) this.neverFound.delete(name);
      if (member.kind === "process") {
        throw new SimulationError({
          cause: `The output "${name}" is a process, which has no value.`,
          cure: "Name a variable or a formula in the block's outputs.",
        });
      }
      const value = typeof member.value === "boolean" ? Number(member.value) : member.value;
      if (isSame(value, this.sent[port])) return;
      this.sent[port] = value;
      this.hold(port, value);
      outbox.emit(port, value, this.causes.add(EffectKind.Write, port, cause));
    });
  }

  remarks(): Omit<Remark, "time">[] {
    return [...this.neverFound].map((name) => ({
      cause: `The output "${name}" stayed 0, because the net never had an object of that name.`,
      cure: didYouMean(name, this.graph.members.keys()) ?? "Add a variable or a formula of that name.",
    }));
  }

  private hold(port: number, value: unknown): void {
    const signal = this.signals[port];
    if (typeof value !== "number" && signal.isUsed) {
      throw new SimulationError({
        cause: `The output "${this.names[port]}" is read as a signal, but its value is ${describeValue(value)}.`,
        cure: "Keep it a number or a boolean.",
      });
    }
    // A scope shows a gap instead: looking must not change a run.
    signal.set(0, typeof value === "number" ? value : NaN);
  }
}

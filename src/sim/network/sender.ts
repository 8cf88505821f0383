import { Phase } from "../devs/clock";
import { SimulationError } from "../devs/error";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { NEVER, type Ticks, toSeconds } from "../devs/time";
import { EdgeDetector, type EdgeKind } from "../ports/edge";
import { linkNames, type Message, type NetworkLink } from "../ports/messages";
import type { Reader, VectorReader } from "../ports/signal";

export interface SenderSetup {
  link: NetworkLink;
  inputNames: readonly string[];
  data: { read: VectorReader; width: number };
  /** Stepwise. */
  trigger: Reader;
  triggerEdge: EdgeKind;
  fields: Record<"receiver" | "length" | "priority" | "messageId", Reader>;
  isStatic: boolean;
}

const TRIGGER_PORT = 1;

/** The `send` block: a message at each edge of its trigger. */
export class SenderModel extends AtomicModel {
  private readonly edges: EdgeDetector;
  private needsJudging = true;
  private message: Message | undefined = undefined;
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    private readonly setup: SenderSetup,
  ) {
    const ports = linkNames([setup.link]);
    super(identity, [...setup.inputNames, ...ports], ports);
    this.edges = new EdgeDetector(setup.triggerEdge);
    // Not in the sense step: other models still emit there, and an edge must not depend on SELECT.
    this.phase = Phase.Kernels;
  }

  nextEventTime(now: Ticks): Ticks {
    return this.needsJudging || this.message ? now : NEVER;
  }

  output(outbox: Outbox): void {
    if (this.message) outbox.emit(0, this.message, this.cause);
  }

  internal(now: Ticks): void {
    const isEdge = this.needsJudging && this.edges.isEdge(this.setup.trigger(now));
    this.needsJudging = false;
    // At time 0 the trigger only takes its starting value, whether from a source or from code.
    this.message = isEdge && now > 0 ? this.compose(now) : undefined;
  }

  external(_now: Ticks, port: number, _value: unknown, cause: CauseId): void {
    if (port !== TRIGGER_PORT) return;
    this.needsJudging = true;
    this.cause = cause;
  }

  inspect(): unknown {
    return { node: this.setup.link.node, isSending: this.message !== undefined };
  }

  describeNext(): string | undefined {
    return this.message ? "sends a message" : this.needsJudging ? "looks for an edge" : undefined;
  }

  private compose(now: Ticks): Message {
    const { link, data, fields, isStatic } = this.setup;
    const values = new Float64Array(data.width);
    data.read(now, values);
    const field = (name: keyof typeof fields) => {
      const value = fields[name](now);
      if (Number.isFinite(value)) return value;
      throw new SimulationError({
        cause: `The input "${name}" is ${value} at an edge.`,
        cure: "It must be a finite number.",
      });
    };
    const message: Message = {
      kind: "message",
      sender: link.node,
      receiver: field("receiver"),
      data: values.length === 1 ? values[0] : Array.from(values),
      bits: Math.max(0, Math.trunc(field("length"))),
      priority: field("priority"),
      id: field("messageId"),
      timestamp: toSeconds(now),
      predelay: 0,
      isStatic,
      wantsOutcome: false,
    };
    const objection = link.view().objectionTo(message);
    if (objection) throw new SimulationError(objection);
    return message;
  }
}

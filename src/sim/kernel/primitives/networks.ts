import { Sealed } from "../../../text/sealed";
import { describeValue } from "../../../text/wording";
import { SimulationError } from "../../devs/error";
import { toSeconds } from "../../devs/time";
import { EffectKind } from "../../ports/causes";
import { copyOf } from "../../ports/copy";
import { BROADCAST, type Message, type Request } from "../../ports/messages";
import type { Kernel } from "../api";
import { aFiniteNumber, aNumber, aWholeNumber, nonNegative, unknownParameter, wrongArgument } from "../checks";
import type { NetworkInterface, NetworkInterfaces, Tray } from "../network-interfaces";
import type { Scheduler } from "../scheduler";

type Contents = Pick<Message, "receiver" | "data" | "bits" | "priority" | "id">;

const PING: Contents = { receiver: BROADCAST, data: undefined, bits: 0, priority: 0, id: 0 };

const anAmount = (value: unknown, what: string) => nonNegative(aFiniteNumber(value, what), what);

export function networkPrimitives(scheduler: Scheduler, interfaces: NetworkInterfaces, takesSealed: boolean) {
  const { calls, clock, context, roster } = scheduler;
  const { all } = interfaces;
  const request = (end: NetworkInterface, value: Request) => interfaces.request(end, value, calls.cause);

  /** An omitted network is the only one, or among several `fallback`. */
  function endOf(network: unknown, primitive: string, fallback?: number): NetworkInterface {
    if (network === undefined && all.length === 1) return all[0];
    const wanted = network ?? fallback;
    for (const end of all) if (end.link.number === wanted) return end;
    if (all.length === 0) {
      throw new SimulationError({
        cause: `The code calls tt.${primitive}, but the kernel is on no network.`,
        cure: 'Join it to one, in its "networks".',
      });
    }
    const known = `${all.length > 1 ? "networks" : "network"} ${all.map(({ link }) => link.number).join(", ")}`;
    const example = primitive === "sendMsg" ? `[${all[0].link.number}, receiver]` : all[0].link.number;
    throw new SimulationError(
      network === undefined
        ? {
            cause: `tt.${primitive} names no network, but the kernel is on the ${known}.`,
            cure: `Name one first, as in tt.${primitive}(${example}, …).`,
          }
        : {
            cause: `tt.${primitive} names network ${describeValue(network)}, but the kernel is on ${known}.`,
            cure: 'Change the number, or the kernel\'s "networks".',
          },
    );
  }

  function send(end: NetworkInterface, { receiver, data, bits, priority, id }: Contents): void {
    const message: Message = {
      kind: "message",
      sender: end.link.node,
      receiver,
      data,
      bits,
      priority,
      id,
      timestamp: toSeconds(clock.now),
      predelay: end.predelay,
      isStatic: end.usesStaticSegment,
      wantsOutcome: end.outcomes.handler !== undefined,
    };
    const objection = end.link.view().objectionTo(message);
    if (objection) throw new SimulationError(objection);
    request(end, message);
  }

  /** What the caller does from here on, it does because of what it has taken. */
  function takeFrom<Item extends { data: unknown }>({ items }: Tray<Item>): Item | undefined {
    const item = items.shift();
    const { caller } = calls;
    if (item && caller) caller.cause = context.causes.add(EffectKind.Read, caller.number, item.cause);
    const taken = item?.value;
    return !takesSealed && taken?.data instanceof Sealed ? { ...taken, data: taken.data.open() } : taken;
  }

  const attaching =
    (primitive: string, tray: "messages" | "outcomes") =>
    (...args: unknown[]) => {
      const [network, name] = args.length < 2 ? [undefined, ...args] : args;
      const end = endOf(network, primitive);
      const { handler } = end[tray];
      if (handler) {
        throw new SimulationError({
          cause: `The ${tray} of network ${end.link.number} already go to "${handler.name}".`,
          cure: `Call tt.${primitive} once for each network.`,
        });
      }
      end[tray].handler = roster.get(name);
    };

  const parameters = new Map<string, (end: NetworkInterface, value: unknown) => void>([
    ["predelay", (end, value) => (end.predelay = anAmount(value, "The predelay"))],
    [
      "postdelay",
      (end, value) =>
        request(end, { kind: "postdelay", sender: end.link.node, value: anAmount(value, "The postdelay") }),
    ],
    [
      "transmitpower",
      (end, value) =>
        request(end, {
          kind: "transmitpower",
          sender: end.link.node,
          value: aFiniteNumber(value, "The transmit power"),
        }),
    ],
    [
      "staticsegment",
      (end, value) => (end.usesStaticSegment = aWholeNumber(value, 'The value of "staticsegment"', 0, 1) === 1),
    ],
  ]);

  return {
    sendMsg(address, data, bits, priority, messageId = 0) {
      const isPair = Array.isArray(address);
      if (isPair && (address as unknown[]).length !== 2)
        throw wrongArgument("The receiver", address, "a node, or [network, node]");
      const end = endOf(isPair ? address[0] : undefined, "sendMsg");
      if (end.link.kind === "ultrasound") return send(end, PING);
      send(end, {
        receiver: aNumber(isPair ? address[1] : address, "The receiver"),
        data: copyOf(data),
        bits: Math.trunc(anAmount(bits, "The message's length in bits")),
        priority: priority === undefined ? end.link.node - 1 : aNumber(priority, "The message's priority"),
        id: aWholeNumber(messageId, "The message's id", 0),
      });
    },
    getMsg: (network) => takeFrom(endOf(network, "getMsg").messages),
    getOutcome: (network) => takeFrom(endOf(network, "getOutcome").outcomes),
    attachNetworkHandler: attaching("attachNetworkHandler", "messages"),
    attachOutcomeHandler: attaching("attachOutcomeHandler", "outcomes"),
    discardUnsentMessages(network) {
      const end = endOf(network, "discardUnsentMessages", 1);
      const count = end.countUnsent();
      request(end, { kind: "discard", sender: end.link.node });
      return count;
    },
    setNetworkParameter(...args: unknown[]) {
      const [network, name, value] = typeof args[0] === "string" ? [undefined, ...args] : args;
      const end = endOf(network, "setNetworkParameter", 1);
      const set = parameters.get(name as string);
      if (set) return void set(end, value);
      scheduler.warn(unknownParameter("network", name, [...parameters.keys()]));
    },
    ultrasoundPing(network) {
      const end = endOf(network, "ultrasoundPing", 1);
      if (end.link.kind === "ultrasound") return send(end, PING);
      throw new SimulationError({
        cause: `tt.ultrasoundPing is called for network ${end.link.number}, which is ${end.link.kind}.`,
        cure: "Name an ultrasound network, or use tt.sendMsg.",
      });
    },
  } satisfies Partial<Kernel>;
}

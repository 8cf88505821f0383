import type { Code, Kernel } from "../../sim/kernel/api";
import { mark } from "../marks";
import { random } from "../random";
import type { Aodv, AodvDelivery, AodvOptions } from "./api";
import { Buffers } from "./buffers";
import { checkMessage, checkNumbered, checkRelays, checkSetup } from "./checks";
import { COST, HELLO_INTERVAL, HELLO_JITTER, MAILBOX_SIZE, REPEAT_JITTER } from "./constants";
import { BROADCAST, type Data, isFrame, lengthBits, type Request, type Transmit } from "./frames";
import { Router } from "./router";
import { type Route, RouteTable } from "./routes";
import { afterCost, delayLine, HANDLER_PRIORITY, movableTimer } from "./timers";

const SEND_BOX = "aodv send box";
const RECEIVE_BOX = "aodv receive box";

/** Besides data, the send box takes word that a buffer may have something to do. */
const WAKE = "wake";
type Letter = Data | typeof WAKE;

/**
 * Runs AODV routing (RFC 3561) on a kernel, as four tasks with the priorities 3, 10, 11 and 12. Call it once, in the init
 * function, after `tt.initKernel("prioFP")`. It takes the network's handler.
 *
 *     const node = aodv(tt, { node: 1 });
 *     node.send(7, "hello", 40);
 */
export function aodv(tt: Kernel, options: AodvOptions): Aodv {
  checkSetup(tt, options);
  const { node, network, showRoutesTo = [] } = options;

  const transmit: Transmit = (receiver, frame) =>
    tt.sendMsg(network === undefined ? receiver : [network, receiver], frame, lengthBits(frame));
  // If the box is full the word is not needed: the send task looks at every buffer after each letter.
  const wakeSendTask = () => void tt.tryPost(SEND_BOX, WAKE);

  const setExpiryTimer = movableTimer(tt, "aodv expiry timer", () => tt.createJob("aodv expiry"));
  const setSendTimer = movableTimer(tt, "aodv send timer", wakeSendTask);
  // Were the receive task to sleep instead, all frames behind a request would wait too.
  const broadcastLater = delayLine<Request>(tt, "aodv repeat timer", (request) => transmit(BROADCAST, request));

  const routes = new RouteTable(onRouteChange);
  const router = new Router(options, routes, {
    now: () => tt.currentTime(),
    transmit,
    repeat: (request) => broadcastLater(request, random.uniform(0, REPEAT_JITTER)),
    deliver: (delivery) => void tt.tryPost(RECEIVE_BOX, delivery),
  });
  const buffers = new Buffers(routes, router);
  const watchExpiry = () => setExpiryTimer(routes.earliestExpiry());

  function onRouteChange({ destination, nextHop, isValid }: Route): void {
    if (isValid && buffers.hasDataFor(destination)) wakeSendTask();
    if (!showRoutesTo.includes(destination)) return;
    const name = `route to ${destination}`;
    mark(name, isValid ? { kind: "link", layer: "Routes", network, from: node, to: nextHop } : undefined);
  }

  function receiveFrame(): void {
    const message = tt.getMsg<unknown>(network);
    if (!message) return;
    const { data, sender, signalPower } = message;
    // Any frame shows that the link is there, even one that is not AODV's.
    router.neighbours.hear(sender, tt.currentTime());
    if (!isFrame(data)) return options.onFrame?.(message);
    router.handle(data, sender, signalPower);
    watchExpiry();
  }

  let lastArrival = -Infinity;
  function* sayHello() {
    // After an outage, or on a clock that starts ahead, all the missed periods arrive together. One hello will do.
    const arrival = tt.getArrival();
    if (arrival === lastArrival) return;
    lastArrival = arrival;
    tt.sleep(random.uniform(0, HELLO_JITTER));
    yield COST;
    router.dropSilentNeighbours();
    watchExpiry();
    options.onHelloPeriod?.();
    router.sendHello();
  }

  function expireRoutes(): void {
    routes.expire(tt.currentTime());
    watchExpiry();
  }

  function* serveSendBox() {
    for (;;) {
      tt.fetch(SEND_BOX);
      yield COST;
      const letter = tt.retrieve(SEND_BOX) as Letter;
      if (letter !== WAKE) buffers.add(letter);
      setSendTimer(buffers.serve(tt.currentTime()));
      watchExpiry();
    }
  }

  function createTask(name: string, priority: number, code: Code): void {
    tt.createTask(name, Infinity, code);
    tt.setPriority(priority, name);
  }

  tt.createMailbox(SEND_BOX, MAILBOX_SIZE);
  tt.createMailbox(RECEIVE_BOX, MAILBOX_SIZE);
  createTask("aodv receive", 3, afterCost(receiveFrame));
  tt.createPeriodicTask("aodv hello", random.uniform(0, HELLO_INTERVAL), HELLO_INTERVAL, 10, sayHello);
  createTask("aodv expiry", 11, afterCost(expireRoutes));
  createTask("aodv send", 12, serveSendBox);
  tt.createJob("aodv send");

  const startReceiving = afterCost(() => tt.createJob("aodv receive"));
  tt.createHandler("aodv radio", HANDLER_PRIORITY, startReceiving);
  if (network === undefined) tt.attachNetworkHandler("aodv radio");
  else tt.attachNetworkHandler(network, "aodv radio");

  return {
    send(destination, payload: unknown, bits) {
      checkMessage(node, destination, bits);
      const data: Data = { aodv: "data", origin: node, destination, hops: 0, payload, payloadBits: bits };
      return tt.tryPost(SEND_BOX, data);
    },
    *receive<Payload>() {
      yield tt.fetch(RECEIVE_BOX);
      return tt.retrieve(RECEIVE_BOX) as AodvDelivery<Payload>;
    },
    tryReceive: <Payload>() => tt.tryFetch(RECEIVE_BOX) as AodvDelivery<Payload> | undefined,
    get relays() {
      return router.relays;
    },
    set relays(value) {
      checkRelays(value);
      router.relays = value;
    },
    neighbours: () => router.neighbours.inOrder(),
    routeTo(destination) {
      checkNumbered(destination, "The destination of an AODV route");
      const route = routes.valid(destination);
      return route && { nextHop: route.nextHop, hops: route.hops };
    },
  };
}

import { type Aodv, aodv, type Kernel, story } from "tickloom";

const [SOURCE, SINK] = [1, 7];
const PERIOD = 0.5;
const BITS = 64;

interface Reading {
  madeAt: number;
}

/** All seven nodes run this. Those in the middle need nothing but the call of aodv. */
export default function init(tt: Kernel, number: number) {
  tt.initKernel("prioFP");
  const node = aodv(tt, {
    node: number,
    showRoutesTo: [SINK],
    onRequest: (destination) => story(`Search: node ${number} asks for a route to node ${destination}`),
    onLinkBreak(neighbour) {
      if (neighbour === SINK) story(`Break: node ${number} has lost its link to node ${SINK}`);
    },
  });

  if (number === SOURCE) produce(tt, node);
  if (number === SINK) consume(tt, node);
}

function produce(tt: Kernel, node: Aodv) {
  tt.createPeriodicTask("produce", PERIOD, PERIOD, function* () {
    const reading: Reading = { madeAt: tt.currentTime() };
    yield 0.0002;
    node.send(SINK, reading, BITS); // without a route, it waits in AODV's buffer
  });
  tt.setPriority(5, "produce");
}

function consume(tt: Kernel, node: Aodv) {
  tt.createTask("consume", 0, Infinity, function* () {
    for (let lastHops = 0; ;) {
      const { payload, hops } = yield* node.receive<Reading>();
      yield 0.0002;
      tt.analogOut(1, tt.currentTime() - payload.madeAt);
      tt.analogOut(2, hops);
      if (hops !== lastHops) story(`Route: readings reach node ${SINK} in ${hops} hops`);
      lastHops = hops;
    }
  });
  tt.setPriority(5, "consume");
}

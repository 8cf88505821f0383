import { expect, test } from "vitest";
import { checkDiagram } from "../../src/compile/check";
import { outlineAt } from "../../src/compile/outline";
import { fragmentOf } from "../../src/ide/editing/fragment";
import { pasting } from "../../src/ide/editing/pasting";
import { block, model } from "../support/simulate";

const bus = (params) => block("bus", "network", { nodes: 4, ...params });
const MEMBERS = [
  block("cpu", "kernel", { init: "node.ts", networks: [[1, 1]] }),
  block("tx", "send", { network: 1, node: 2, receiver: 1 }),
  block("rx", "receive", { network: 1, node: 2 }),
];

function copied(blocks, ids, into = blocks) {
  const [source, target] = [model({ blocks }), model({ blocks: into })];
  const fragment = fragmentOf(source, outlineAt(source, []), new Set(ids));
  return pasting(target, outlineAt(target, []), fragment, [0, 0]).edit(target);
}

/** Each network as "name number: member node, …". */
const seating = (document) =>
  checkDiagram(document).netlist.networks.map(({ part, number, stations }) => {
    const members = [...stations.values()].flat().map(({ part, node }) => `${part.path.join("/")} ${node}`);
    return `${part.path.join("/")} ${number}: ${members.join(", ")}`;
  });

test("a copied network gets a free number, and the members copied with it follow", () => {
  expect(seating(copied([bus(), ...MEMBERS], ["bus"]))).toEqual(["bus 1: cpu 1, tx 2, rx 2", "bus2 2: "]);
  expect(seating(copied([bus(), ...MEMBERS], ["bus", "cpu", "rx"]))).toEqual([
    "bus 1: cpu 1, tx 2, rx 2",
    "bus2 2: cpu2 1, rx2 2",
  ]);
  const bare = block("cpu", "kernel", { init: "node.ts", networks: [1, 3] });
  expect(seating(copied([bus(), bare], ["bus", "cpu"]))).toEqual(["bus 1: cpu 3", "bus2 2: cpu2 3"]);
});

test("a network in a subsystem is renumbered too, unless it is private", () => {
  const car = (params) => [{ ...block("car", "subsystem"), blocks: [bus(params), MEMBERS[0]] }];
  expect(seating(copied(car({}), ["car"]))[1]).toBe("car2/bus 2: car2/cpu 1");
  expect(seating(copied(car({ private: true }), ["car"]))[1]).toBe("car2/bus 1: car2/cpu 1");
});

test("members without their network take free nodes, while there are any", () => {
  const ids = ["cpu", "tx", "rx"];
  expect(seating(copied([bus(), ...MEMBERS], ids))).toEqual(["bus 1: cpu 1, tx 2, rx 2, cpu2 3, tx2 4, rx2 4"]);
  expect(seating(copied([bus({ nodes: 3 }), ...MEMBERS], ids))).toEqual([
    "bus 1: cpu 1, tx 2, rx 2, tx2 2, rx2 2, cpu2 3",
  ]);
});

test("what was cut comes back as it was, and an expression is kept", () => {
  const all = [bus({ number: 1 }), ...MEMBERS];
  expect(seating(copied(all, ["rx"], all.slice(0, 3)))).toEqual(["bus 1: cpu 1, tx 2, rx 2"]);
  expect(seating(copied(all, ["bus"], MEMBERS))).toEqual(["bus 1: cpu 1, tx 2, rx 2"]);
  expect(copied([bus({ number: "=2 - 1" })], ["bus"]).blocks[1].params.number).toBe("=2 - 1");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { Fifo } from "../../../src/sim/ports/fifo";
import { PriorityQueue, QueueEntry } from "../../../src/sim/ports/priority-queue";

test("a Fifo is a list that is pushed and shifted, also when its ring wraps and grows", () => {
  const step = fc.constantFrom("push", "push", "push", "shift", "shift", "remove");
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      const fifo = new Fifo();
      let list = [];
      steps.forEach((kind, item) => {
        if (kind === "push") for (const queue of [fifo, list]) queue.push(item);
        else if (kind === "shift") expect(fifo.shift()).toBe(list.shift());
        else {
          fifo.remove((other) => other % 7 === item % 7);
          list = list.filter((other) => other % 7 !== item % 7);
        }
        expect([fifo.length, fifo.toArray()]).toEqual([list.length, list]);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a priority queue is a list in order of key, where a placed entry goes behind its equals", () => {
  const change = fc.tuple(fc.nat(11), fc.option(fc.nat(4), { freq: 3 }));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 60, size: "max" }), (changes) => {
      const queue = new PriorityQueue();
      const entries = Array.from({ length: 12 }, () => new QueueEntry());
      let list = [];
      for (const [id, key] of changes) {
        list = list.filter((other) => other.id !== id);
        if (key === null) queue.remove(entries[id]);
        else {
          queue.place(entries[id], key);
          list = [...list, { id, key }].sort((a, b) => a.key - b.key);
        }
        expect(queue.inOrder().map((entry) => entries.indexOf(entry))).toEqual(list.map((entry) => entry.id));
        expect([entries.indexOf(queue.first), queue.firstKey]).toEqual([list[0]?.id ?? -1, list[0]?.key ?? Infinity]);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

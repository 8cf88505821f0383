import fc from "fast-check";
import { expect, test } from "vitest";
import { Imminent } from "../../../src/sim/devs/imminent";
import { after, Cadence, tickAfter, tickBefore, toTicks } from "../../../src/sim/devs/time";
import { TimeHeap } from "../../../src/sim/devs/time-heap";

test("0.1 + 0.2 and 0.3 are one instant", () => {
  expect(toTicks(0.1) + toTicks(0.2)).toBe(toTicks(0.3));
});

test("a time written in whole microseconds is exact for six days", () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 6n * 86400n * 1_000_000n), (micros) => {
      expect(BigInt(toTicks(Number(`${micros}e-6`)))).toBe(micros * 1_000_000n);
    }),
    { seed: 1, numRuns: 2000, unbiased: true },
  );
});

test("a positive delay advances the clock even where a tick is too small to add", () => {
  const bits = (time) => new BigInt64Array(Float64Array.of(time).buffer)[0];
  for (const now of [2 ** 53, 2 ** 54 - 2, 2 ** 54, 1.2345e18, 9e20]) {
    expect(bits(after(now, 1)) - bits(now)).toBe(1n);
    expect(bits(tickAfter(now)) - bits(now)).toBe(1n);
    expect(bits(now) - bits(tickBefore(now))).toBe(1n);
    expect(after(now, 0)).toBe(now);
  }
});

test("the k-th instant of a period does not drift", () => {
  expect(new Cadence(0, 1 / 3).at(3000)).toBe(toTicks(1000));
  expect(new Cadence(5, 0.007).at(1_000_000)).toBe(7e15 + 5);
});

test("the heap and the imminent ranks always know their least member", () => {
  const change = fc.tuple(fc.oneof(fc.nat(20), fc.nat(2999)), fc.oneof(fc.nat(30), fc.constant(Infinity)));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 200, size: "max" }), (changes) => {
      const [column, found] = [new Float64Array(3000), new Int32Array(3000)];
      const [heap, ranks, times] = [new TimeHeap(column), new Imminent(3000), new Map()];
      for (const [id, time] of changes) {
        column[id] = time;
        heap.update(id);
        if (times.delete(id)) ranks.delete(id % 4, id);
        if (time < Infinity) {
          times.set(id, time);
          ranks.add(id % 4, id);
        }
        const least = Math.min(...times.values());
        expect(heap.firstTime).toBe(least);
        if (times.size === 0) continue;
        const first = [...times.keys()].filter((each) => times.get(each) === least).sort((a, b) => a - b);
        expect([...found.slice(0, heap.listFirst(found)).sort()]).toEqual(first);
        expect(first).toContain(heap.firstId);
        const phase = heap.firstId % 4;
        const rank = ranks.takeLeast(phase);
        expect(rank).toBe(Math.min(...[...times.keys()].filter((each) => each % 4 === phase)));
        ranks.add(phase, rank);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

import { expect, test } from "vitest";
import { RandomStreams } from "../../../src/sim/devs/random";
import { block, finish, init, model } from "../../support/simulate";

const N = 20_000;

/** Kolmogorov–Smirnov: √n times the largest gap to the distribution. It passes 1.95 one time in a thousand. */
function gap(sample, distribution) {
  const sorted = sample.toSorted((a, b) => a - b);
  return (
    Math.sqrt(sorted.length) *
    sorted.reduce((most, x, i) => Math.max(most, Math.abs(distribution(x) - (i + 0.5) / sorted.length)), 0)
  );
}

/** Abramowitz and Stegun 26.2.17. */
function normalDistribution(z) {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const tail =
    (Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)) *
    t *
    (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z > 0 ? 1 - tail : tail;
}

function draws(expression, { ids = ["cpu"], seed = 1, count = N, top = "" } = {}) {
  const file = `import { random } from "tickloom"; ${top}\n${init(`tt.createLog("x"); for (let i = 0; i < ${count}; i++) tt.logValue("x", ${expression});`)}`;
  const { logs } = finish(
    model({ blocks: ids.map((id) => block(id, "kernel", { init: "k.ts" })), files: { "k.ts": file } }),
    { seed },
  );
  return logs["cpu/x"].map(([, value]) => value);
}

test.each([
  ["Math.random()", (x) => x],
  ["random.uniform(-1, 3)", (x) => (x + 1) / 4],
  ["random.normal(5, 2)", (x) => normalDistribution((x - 5) / 2)],
  ["random.exponential(0.25)", (x) => 1 - Math.exp(-4 * x)],
])("%s has its distribution", (expression, distribution) => {
  expect(gap(draws(expression), distribution)).toBeLessThan(1.95);
});

test("first draws are uniform over neighbouring seeds, and over neighbouring blocks", () => {
  const first = (seed, id) => new RandomStreams(seed).ofBlock({ path: [id] })();
  expect(
    gap(
      Array.from({ length: N }, (_, seed) => first(seed, "cpu")),
      (x) => x,
    ),
  ).toBeLessThan(1.95);
  expect(
    gap(
      Array.from({ length: N }, (_, index) => first(1, `n${index}`)),
      (x) => x,
    ),
  ).toBeLessThan(1.95);
});

test("a block's draws depend on the seed, and not on other blocks, even through a shared module", () => {
  const options = { count: 5, top: "const shared = Math.random();" };
  const alone = draws("shared + Math.random()", options);
  expect(draws("shared + Math.random()", { ...options, ids: ["other", "cpu"] })).toEqual(alone);
  expect(draws("shared + Math.random()", { ...options, seed: 2 })).not.toEqual(alone);
});

import { checkedCount } from "../runtime/faults";
import type { Returned, Value } from "../values";
import { Struct } from "../values";
import { countOf, fault, isText, option, realList, realMatrix, sizeFrom, whole, wrong } from "./arguments";
import { built, rowOf } from "./arrays";
import { type Definition, MANY, type Topic } from "./topic";

const uniform = (): number => Math.random();
const normal = (): number => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
const below = (count: number): number => Math.floor(uniform() * count);
const exponential = (): number => -Math.log(1 - uniform());

const MOST_TRIALS = 1e6;

/** Counts the arrivals of a process of rate 1. */
function poisson(mean: number): number {
  let count = 0;
  for (let time = exponential(); time < mean; time += exponential()) count++;
  return count;
}

function binomial(trials: number, chance: number): number {
  let count = 0;
  for (let left = trials; left > 0; left--) if (uniform() < chance) count++;
  return count;
}

function standard(draw: () => number): Definition {
  const run = (args: readonly Value[]): Returned => {
    if (args.length === 0) return draw();
    if (!isText(args[0])) return built(...sizeFrom(args), draw);
    option(args[0], ["state", "seed", "twister"]);
    return args.length === 1 ? 0 : undefined;
  };
  return [0, MANY, run];
}

/** Takes its parameters, each a scalar or an array of the result's size, and then perhaps that size. */
function distribution(
  count: number,
  rule: string,
  isValid: (a: number, b: number) => boolean,
  draw: (a: number, b: number) => number,
): Definition {
  const run = (args: readonly Value[]) => {
    const parameters = args.slice(0, count).map(realMatrix);
    const arrays = parameters.filter(({ real }) => real.length !== 1);
    const [rows, columns] =
      args.length === count && arrays.length > 0 ? [arrays[0].rows, arrays[0].columns] : sizeFrom(args.slice(count));
    const odd = arrays.find((array) => array.rows !== rows || array.columns !== columns);
    if (odd) throw wrong(odd, `a scalar or a ${rows}×${columns} matrix`);
    return built(rows, columns, (at) => {
      const [a, b] = parameters.map(({ real }) => real[at % real.length]);
      if (isValid(a, b)) return draw(a, b);
      throw fault(`no distribution has the parameters ${[a, b].slice(0, count).join(" and ")}.`, `Give ${rule}.`);
    });
  };
  return [count, MANY, run];
}

function randi([range, ...size]: readonly Value[]): Value {
  const [least, most] = countOf(range) === 2 ? realList(range) : [1, range];
  const count = whole(most, whole(least)) - least + 1;
  return built(...sizeFrom(size), () => least + below(count));
}

function randperm([from, taken = from]: readonly Value[]): Value {
  const list = new Float64Array(checkedCount(1, whole(from, 0))).map((_, at) => at + 1);
  const count = whole(taken, 0, list.length);
  for (let at = 0; at < count; at++) {
    const other = at + below(list.length - at);
    [list[at], list[other]] = [list[other], list[at]];
  }
  return rowOf(list.subarray(0, count));
}

export const RANDOM: Topic = {
  title: "Random numbers",
  note: "They follow the run's seed. `rng(n)`, `rand('state', n)` and `rand('seed', n)` are accepted and change nothing.",
  functions: {
    rand: standard(uniform),
    randn: standard(normal),
    randi: [1, MANY, randi],
    randperm: [1, 2, randperm],
    rng: [
      0,
      2,
      (_, wanted) =>
        wanted > 0
          ? Struct.of([
              ["Type", "twister"],
              ["Seed", 0],
            ])
          : undefined,
    ],
    unifrnd: distribution(
      2,
      "the lower limit first",
      (a, b) => a <= b,
      (a, b) => a + (b - a) * uniform(),
    ),
    unidrnd: distribution(
      1,
      "a whole number from 1",
      (n) => Number.isInteger(n) && n >= 1,
      (n) => 1 + below(n),
    ),
    normrnd: distribution(
      2,
      "a deviation from 0",
      (_, deviation) => deviation >= 0,
      (mean, deviation) => mean + deviation * normal(),
    ),
    exprnd: distribution(
      1,
      "a mean from 0",
      (mean) => mean >= 0,
      (mean) => mean * exponential(),
    ),
    poissrnd: distribution(1, `a mean from 0 to ${MOST_TRIALS}`, (mean) => mean >= 0 && mean <= MOST_TRIALS, poisson),
    binornd: distribution(
      2,
      `up to ${MOST_TRIALS} trials, and a chance from 0 to 1`,
      (n, p) => Number.isInteger(n) && n >= 0 && n <= MOST_TRIALS && p >= 0 && p <= 1,
      binomial,
    ),
  },
};

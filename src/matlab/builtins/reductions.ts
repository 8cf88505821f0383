import type { Complex } from "../../control/eigenvalues";
import { isInteger } from "../runtime/elements";
import { checkedCount } from "../runtime/faults";
import { classOf, EMPTY, Matrix, matrixOf, type Value } from "../values";
import {
  describe,
  dimensionOf,
  fault,
  isGiven,
  isText,
  numeric,
  option,
  realList,
  realMatrix,
  whole,
  wrong,
} from "./arguments";
import { built, complexList, ofComplex, ofRows, picked, plain, rowsOf } from "./arrays";
import { classedLike, converted } from "./classes";
import { conjugate, magnitude, multiply, ONE } from "./complex";
import { paired } from "./elementwise";
import { type Definition, eachOf, type Topic } from "./topic";

/** An array as the lines, its columns or its rows, that a function works on one by one. */
export class Lines {
  readonly count: number;
  readonly length: number;

  constructor(
    private readonly rows: number,
    private readonly columns: number,
    private readonly dimension: number,
  ) {
    this.length = [rows, columns][dimension - 1] ?? 1;
    this.count = [columns, rows][dimension - 1] ?? rows * columns;
  }

  place(line: number, at: number): number {
    return this.dimension === 1 ? line * this.rows + at : line + at * this.rows;
  }

  read(part: Float64Array, line: number): number[] {
    const entries: number[] = [];
    for (let at = 0; at < this.length; at++) entries.push(part[this.place(line, at)]);
    return entries;
  }

  /** The array whose lines, each of this length, are made by `make`. */
  gathered(length: number, make: (line: number) => readonly number[]): Matrix {
    const [rows, columns] = [this.dimension === 1 ? length : this.rows, this.dimension === 2 ? length : this.columns];
    const real = new Float64Array(checkedCount(rows, columns));
    const target = new Lines(rows, columns, this.dimension);
    for (let line = 0; line < this.count && real.length > 0; line++)
      make(line).forEach((entry, at) => (real[target.place(line, at)] = entry));
    return new Matrix(rows, columns, real);
  }
}

/** Reads what follows the array: a dimension or 'all', and what to do with NaN. */
function readOptions(matrix: Matrix, args: readonly Value[], omitsNaN = false): { lines: Lines; omitsNaN: boolean } {
  const flags = args.filter(isText).map((flag) => option(flag, ["all", "omitnan", "includenan"]));
  const [dimension, extra] = args.filter((arg) => !isText(arg));
  if (extra !== undefined) throw wrong(extra, "'omitnan' or 'includenan'");
  const isWhole = flags.includes("all") || (dimension === undefined && matrix.rows + matrix.columns === 0);
  return {
    lines: isWhole
      ? new Lines(matrix.real.length, 1, 1)
      : new Lines(matrix.rows, matrix.columns, dimensionOf(matrix, dimension)),
    omitsNaN: flags.includes("omitnan") || (omitsNaN && !flags.includes("includenan")),
  };
}

function reduced(
  matrix: Matrix,
  args: readonly Value[],
  reduce: (line: number[]) => number,
  part = matrix.real,
): Matrix {
  const { lines, omitsNaN } = readOptions(matrix, args);
  return lines.gathered(1, (line) => {
    const entries = lines.read(part, line);
    return [reduce(omitsNaN ? entries.filter((x) => !Number.isNaN(x)) : entries)];
  });
}

/** The commonest call has one real vector and nothing else, and needs no lines. */
function loneVector(args: readonly Value[]): Float64Array | undefined {
  const value = args[0];
  if (args.length > 1 || !(value instanceof Matrix) || value.imaginary || value.real.length === 0) return undefined;
  return value.rows === 1 || value.columns === 1 ? value.real : undefined;
}

function sum(args: readonly Value[]): Value {
  const elements = classOf(args[0]) === "double" && loneVector(args);
  return elements ? elements.reduce((before, x) => before + x) : linear(args, total);
}

/** For a linear function, which works on the real and the imaginary part apart. */
function byParts(matrix: Matrix, work: (part: Float64Array) => Matrix): Value {
  const { rows, columns, real } = work(matrix.real);
  return classedLike(matrixOf(rows, columns, real, "double", matrix.imaginary && work(matrix.imaginary).real), matrix);
}

function linear([value, ...rest]: readonly Value[], reduce: (line: number[]) => number): Value {
  const matrix = numeric(value);
  return byParts(matrix, (part) => reduced(matrix, rest, reduce, part));
}

function ofReal([value, ...rest]: readonly Value[], reduce: (line: number[]) => number): Value {
  const matrix = realMatrix(value);
  return classedLike(plain(reduced(matrix, rest, reduce)), matrix);
}

const total = (line: number[]): number => line.reduce((before, x) => before + x, 0);
const mean = (line: number[]): number => total(line) / line.length;

function median(line: number[]): number {
  if (line.length === 0 || line.some(Number.isNaN)) return NaN;
  const sorted = Float64Array.from(line).sort();
  return (sorted[(line.length - 1) >> 1] + sorted[line.length >> 1]) / 2;
}

function mode(line: number[]): number {
  const counts = new Map<number, number>();
  for (const x of line) if (!Number.isNaN(x)) counts.set(x, (counts.get(x) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? NaN;
}

function spread(finish: (variance: number) => number): Definition {
  const run = ([value, ...rest]: readonly Value[]) => {
    const weight = isText(rest[0]) ? undefined : rest.shift();
    const lost = isGiven(weight) ? 1 - whole(weight, 0, 1) : 1;
    return ofReal([value, ...rest], (line) => {
      const centre = mean(line);
      return finish(
        total(line.map((x) => (x - centre) * (x - centre))) / (line.length > 1 ? line.length - lost : line.length),
      );
    });
  };
  return [1, 4, run];
}

function prod(args: readonly Value[]): Value {
  const matrix = numeric(args[0]);
  if (!matrix.imaginary) return ofReal(args, (line) => line.reduce((a, b) => a * b, 1));
  const [entries, places] = [complexList(matrix), matrix.real.map((re, at) => (Number.isNaN(re) ? NaN : at))];
  const product = (line: number[]) => line.map((at): Complex => entries[at] ?? [NaN, NaN]).reduce(multiply, ONE);
  return byParts(matrix, (part) =>
    reduced(matrix, args.slice(1), (line) => product(line)[part === matrix.real ? 0 : 1], places),
  );
}

function truth(reduce: (line: number[] | Float64Array) => boolean): Definition {
  const run = (args: readonly Value[]) => {
    const elements = loneVector(args);
    if (elements) return reduce(elements);
    const [value, ...rest] = args;
    if (typeof value === "boolean" && rest.length === 0) return value;
    const matrix = numeric(value);
    return converted(
      reduced(matrix, rest, (line) => Number(reduce(line)), sizesOf(matrix)),
      "logical",
    );
  };
  return [1, 2, run];
}

/** What elements are compared by. */
export const sizesOf = (matrix: Matrix): Float64Array =>
  matrix.imaginary ? Float64Array.from(complexList(matrix), magnitude) : matrix.real;

function extreme(sign: number): Definition {
  const better = (x: number, y: number) => (sign * y > sign * x || Number.isNaN(x) ? y : x);
  const run = (args: readonly Value[], wanted: number) => {
    if (args.length === 2 && wanted < 2) return paired(args[0], args[1], better);
    const elements = wanted < 2 && classOf(args[0]) === "double" && loneVector(args);
    if (elements) return elements.reduce(better);
    const [value, other] = args;
    if (args.length === 2 || isGiven(other))
      throw fault("two arrays cannot go with a dimension or a second result.", "Give [] as the second argument.");
    const matrix = numeric(value);
    if (matrix.rows + matrix.columns === 0) return [EMPTY, EMPTY];
    const [{ lines, omitsNaN }, sizes] = [readOptions(matrix, args.slice(2), true), sizesOf(matrix)];
    const winners = lines.gathered(Math.min(lines.length, 1), (line) => {
      const entries = lines.read(sizes, line);
      const best = !omitsNaN && entries.some(Number.isNaN) ? NaN : entries.reduce(better);
      return [1 + entries.findIndex((x) => x === best || Object.is(x, best))];
    });
    return [
      picked(value, winners.rows, winners.columns, (line) => lines.place(line, winners.real[line] - 1)),
      plain(winners),
    ];
  };
  return [1, 4, run, 2];
}

function running(step: (before: number, x: number) => number, read = realMatrix): Definition {
  const run = ([value, dimension]: readonly Value[]) => {
    const matrix = read(value);
    const lines = new Lines(matrix.rows, matrix.columns, dimensionOf(value, dimension));
    return byParts(matrix, (part) =>
      lines.gathered(lines.length, (line) => {
        const entries = lines.read(part, line);
        for (let at = 1; at < entries.length; at++) entries[at] = step(entries[at - 1], entries[at]);
        return entries;
      }),
    );
  };
  return [1, 2, run];
}

function diff([value, order, dimension]: readonly Value[]): Value {
  if (dimension === undefined && numeric(value).real.length <= 1) return EMPTY;
  for (let left = isGiven(order) ? whole(order, 1, 1000) : 1; left > 0; left--) {
    const matrix = numeric(value);
    const lines = new Lines(
      matrix.rows,
      matrix.columns,
      dimension === undefined ? dimensionOf(value) : whole(dimension, 1, 2),
    );
    const steps = (line: number[]) => line.slice(1).map((x, at) => x - line[at]);
    value = byParts(matrix, (part) =>
      lines.gathered(Math.max(lines.length - 1, 0), (line) => steps(lines.read(part, line))),
    );
  }
  return value;
}

function trapz(args: readonly Value[]): Value {
  const given = args.length === 2 ? realList(args[0]) : [1];
  return linear(args.slice(-1), (line) => {
    if (given.length !== 1 && given.length !== line.length) throw wrong(args[0], "a point for each value");
    const width = (at: number) => (given.length === 1 ? given[0] : given[at + 1] - given[at]);
    return total(line.slice(1).map((y, at) => (width(at) * (y + line[at])) / 2));
  });
}

function dot([first, second, ...rest]: readonly Value[]): Value {
  const [a, b] = [numeric(first), numeric(second)];
  const isVector = (matrix: Matrix) => matrix.rows === 1 || matrix.columns === 1;
  if (a.real.length !== b.real.length || (a.rows !== b.rows && !(isVector(a) && isVector(b))))
    throw fault(`${describe(a)} and ${describe(b)} do not fit.`, "Give vectors of one length.");
  const others = complexList(b);
  return linear(
    [
      ofComplex(
        a.rows,
        a.columns,
        complexList(a).map((z, at) => multiply(conjugate(z), others[at])),
      ),
      ...rest,
    ],
    total,
  );
}

function cross(args: readonly Value[]): Value {
  const [a, b] = args.map(realList);
  if (a.length !== 3 || b.length !== 3) throw wrong(args[a.length === 3 ? 1 : 0], "a vector of three elements");
  const rows = args.every((arg) => numeric(arg).rows === 3) ? 3 : 1;
  return built(rows, 3 / rows, (at) => a[(at + 1) % 3] * b[(at + 2) % 3] - a[(at + 2) % 3] * b[(at + 1) % 3]);
}

function cov(args: readonly Value[]): Value {
  const matrix = realMatrix(args[0]);
  const isTable = args.length === 1 && matrix.rows > 1;
  const series = isTable
    ? Array.from({ length: matrix.columns }, (_, j) => rowsOf(matrix).map((row) => row[j]))
    : args.map(realList);
  if (series.some((line) => line.length !== series[0].length)) throw wrong(args[1], "a vector as long as the first");
  checkedCount(series.length, series.length);
  const centred = series
    .map((line) => [line, mean(line)] as const)
    .map(([line, centre]) => line.map((x) => x - centre));
  return ofRows(centred.map((a) => centred.map((b) => total(a.map((x, at) => x * b[at])) / Math.max(a.length - 1, 1))));
}

export const REDUCTIONS: Topic = {
  title: "Sums and statistics",
  note: "Most take a dimension or `'all'`, and `'omitnan'`.",
  functions: {
    sum: [1, 3, sum],
    mean: [
      1,
      3,
      ([value, ...rest]) => linear([isInteger(classOf(value)) ? converted(value, "double") : value, ...rest], mean),
    ],
    ...eachOf({ median, mode, rms: (line: number[]) => Math.sqrt(mean(line.map((x) => x * x))) }, (reduce) => [
      1,
      3,
      (args) => ofReal(args, reduce),
    ]),
    prod: [1, 3, prod],
    var: spread((variance) => variance),
    std: spread(Math.sqrt),
    cov: [1, 2, cov],
    min: extreme(-1),
    max: extreme(1),
    any: truth((line) => line.some((x) => x !== 0 && !Number.isNaN(x))),
    all: truth((line) => line.every((x) => x !== 0)),
    nnz: [1, 1, ([value]) => sizesOf(numeric(value)).filter((x) => x !== 0).length],
    cumsum: running((a, b) => a + b, numeric),
    cumprod: running((a, b) => a * b),
    cummax: running((a, b) => (b > a || Number.isNaN(a) ? b : a)),
    cummin: running((a, b) => (b < a || Number.isNaN(a) ? b : a)),
    diff: [1, 3, diff],
    trapz: [1, 2, trapz],
    dot: [2, 3, dot],
    cross: [2, 2, cross],
  },
};

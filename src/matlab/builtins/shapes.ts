import { concatenate } from "../runtime/concatenation";
import { textOf } from "../runtime/strings";
import { type ElementClass, Matrix, sizeOf, type Value } from "../values";
import {
  countOf,
  describe,
  dimensionOf,
  fault,
  isGiven,
  isText,
  numeric,
  option,
  realList,
  realMatrix,
  scalar,
  sizeFrom,
  threeDimensions,
  vector,
  whole,
  wrong,
} from "./arguments";
import { built, complexAt, complexList, ofComplex, picked, rearranged, rowOf, transposeOf } from "./arrays";
import { classedLike, converted, NUMBER_CLASSES } from "./classes";
import { multiply } from "./complex";
import { type Definition, eachOf, MANY, type Topic } from "./topic";

/** Takes a size, and then perhaps a class, or 'like' and a value. */
function filling(entry: (row: number, column: number) => number, usual: ElementClass = "double"): Definition {
  const run = (args: readonly Value[]) => {
    if (args.length === 0 && usual === "double") return entry(0, 0);
    const [before, last] = [args[args.length - 2], args[args.length - 1]];
    const extra = textOf(before) === "like" ? 2 : isText(last) ? 1 : 0;
    const elementClass =
      extra === 2 ? numeric(last).elementClass : extra === 1 ? option(last, [...NUMBER_CLASSES, "logical"]) : usual;
    const [rows, columns] = sizeFrom(args.slice(0, args.length - extra));
    const made = built(rows, columns, (at) => entry(at % rows, Math.floor(at / rows)));
    return elementClass === "double" ? made : converted(made, elementClass);
  };
  return [0, MANY, run];
}

function size([value, dimension]: readonly Value[], wanted: number): Value | Value[] {
  const lengths = sizeOf(value);
  if (typeof dimension === "number" && wanted <= 1) return lengths[whole(dimension, 1) - 1] ?? 1;
  const asked =
    dimension === undefined ? lengths : realList(dimension).map((which) => lengths[whole(which, 1) - 1] ?? 1);
  return wanted <= 1 ? rowOf(asked) : Array.from({ length: wanted }, (_, at) => asked[at] ?? 1);
}

function length(value: Value): number {
  if (typeof value === "number") return 1;
  const [rows, columns] = sizeOf(value);
  return rows === 0 || columns === 0 ? 0 : Math.max(rows, columns);
}

function spaced([from, to, points]: readonly Value[], usual: number, change = (x: number) => x): Value {
  const [first, last, count] = [scalar(from), scalar(to), whole(Math.max(0, Math.floor(scalar(points ?? usual))))];
  return built(1, count, (at) => change(at === count - 1 ? last : first + (at * (last - first)) / (count - 1)));
}

function reshape([value, ...lengths]: readonly Value[]): Value {
  const known = lengths.filter(isGiven);
  const rest = known.length === 1 && lengths.length === 2 ? countOf(value) / scalar(known[0]) || 0 : NaN;
  const [rows, columns] = sizeFrom(
    lengths.map((given) => (isGiven(given) || Number.isNaN(rest) ? given : Math.floor(rest))),
  );
  if (rows * columns === countOf(value)) return picked(value, rows, columns, (at) => at);
  throw fault(`${describe(value)} does not fill ${rows}×${columns}.`, "Keep the number of elements.");
}

function repmat([value, ...times]: readonly Value[]): Value {
  const [[rows, columns], [down, across]] = [sizeOf(value), sizeFrom(times)];
  return rearranged(value, rows * down, columns * across, (i, j) => [i % rows, j % columns]);
}

function flip(value: Value, dimension: number): Value {
  const [rows, columns] = sizeOf(value);
  return rearranged(value, rows, columns, (i, j) => [
    dimension === 1 ? rows - 1 - i : i,
    dimension === 2 ? columns - 1 - j : j,
  ]);
}

function circshift([value, by, dimension]: readonly Value[]): Value {
  const [rows, columns] = sizeOf(value);
  const along = dimensionOf(value, dimension);
  const shifts =
    countOf(by) === 2 && dimension === undefined ? realList(by) : [1, 2].map((which) => (which === along ? by : 0));
  const back = (at: number, shift: Value, count: number) => (((at - whole(shift)) % count) + count) % count;
  return rearranged(value, rows, columns, (i, j) => [back(i, shifts[0], rows), back(j, shifts[1], columns)]);
}

function rot90([value, turns = 1]: readonly Value[]): Value {
  for (let left = ((whole(turns) % 4) + 4) % 4; left > 0; left--) value = flip(transposeOf(value), 1);
  return value;
}

/** Like `picked`, with zeros where the source is −1. */
function scattered(
  matrix: Matrix,
  rows: number,
  columns: number,
  source: (row: number, column: number) => number,
): Value {
  const padded = (part: Float64Array) => Float64Array.from([0, ...part]);
  const { real, imaginary, elementClass } = matrix;
  const withZero = new Matrix(1, real.length + 1, padded(real), elementClass, imaginary && padded(imaginary));
  return picked(withZero, rows, columns, (at) => source(at % rows, Math.floor(at / rows)) + 1);
}

function diag([value, which = 0]: readonly Value[]): Value {
  const [matrix, offset] = [numeric(value), whole(which)];
  const { rows, columns } = matrix;
  if (rows === 1 || columns === 1 || rows + columns === 0) {
    const order = rows * columns + Math.abs(offset);
    return scattered(matrix, order, order, (i, j) => (j - i === offset ? Math.min(i, j) : -1));
  }
  const [top, left] = [Math.max(0, -offset), Math.max(0, offset)];
  return rearranged(value, Math.max(0, Math.min(rows - top, columns - left)), 1, (i) => [top + i, left + i]);
}

function triangle(side: number): Definition {
  const run = ([value, which = 0]: readonly Value[]) => {
    const [matrix, offset] = [numeric(value), whole(which)];
    return scattered(matrix, matrix.rows, matrix.columns, (i, j) =>
      side * (j - i - offset) >= 0 ? i + j * matrix.rows : -1,
    );
  };
  return [1, 2, run];
}

const blkdiag = (blocks: readonly Value[]): Value =>
  blocks.reduce(
    (before, block) => {
      const [a, b] = [numeric(before), numeric(block)];
      const top = concatenate("horzcat", [before, built(a.rows, b.columns, () => 0)]);
      return concatenate("vertcat", [top, concatenate("horzcat", [built(b.rows, a.columns, () => 0), block])]);
    },
    built(0, 0, () => 0),
  );

export function kron([first, second]: readonly Value[]): Value {
  const [a, b] = [numeric(first), numeric(second)];
  const [rows, columns] = [a.rows * b.rows, a.columns * b.columns];
  const left = rearranged(a, rows, columns, (i, j) => [Math.floor(i / b.rows), Math.floor(j / b.columns)]);
  const right = numeric(repmat([b, a.rows, a.columns]));
  return classedLike(
    ofComplex(
      rows,
      columns,
      complexList(numeric(left)).map((z, at) => multiply(z, complexAt(right, at))),
    ),
    a,
    b,
  );
}

function meshgrid([x, y = x]: readonly Value[]): Value[] {
  const [columns, rows] = [vector(x).real.length, vector(y).real.length];
  return [picked(x, rows, columns, (at) => Math.floor(at / rows)), picked(y, rows, columns, (at) => at % rows)];
}

function toeplitz([column, row = column]: readonly Value[]): Value {
  const [down, across] = [realList(column), realList(row)];
  return built(down.length, across.length, (at) => {
    const offset = (at % down.length) - Math.floor(at / down.length);
    return offset >= 0 ? down[offset] : across[-offset];
  });
}

function sub2ind([shape, rowPart, columnPart]: readonly Value[]): Value {
  const [[rows, columns], i, j] = [sizeFrom([shape]), realMatrix(rowPart), realMatrix(columnPart)];
  if (i.real.length !== j.real.length) throw wrong(columnPart, "a column for each row");
  return built(i.rows, i.columns, (at) => whole(i.real[at], 1, rows) + (whole(j.real[at], 1, columns) - 1) * rows);
}

function ind2sub([shape, index]: readonly Value[], wanted: number): Value[] {
  const [[rows], places] = [sizeFrom([shape]), realMatrix(index)];
  const part = (of: (at: number) => number) =>
    built(places.rows, places.columns, (at) => of(whole(places.real[at], 1) - 1) + 1);
  return wanted <= 1 ? [index] : [part((at) => at % rows), part((at) => Math.floor(at / rows))];
}

function cat([dimension, ...values]: readonly Value[]): Value {
  if (whole(dimension, 1) > 2) throw threeDimensions();
  return concatenate(scalar(dimension) === 1 ? "vertcat" : "horzcat", values);
}

export const SHAPES: Topic = {
  title: "Making and shaping arrays",
  functions: {
    ...eachOf({ zeros: 0, ones: 1, nan: NaN, NaN: NaN, inf: Infinity, Inf: Infinity }, (entry) => filling(() => entry)),
    ...eachOf({ true: true, false: false }, (truth) => {
      const [least, most, fill] = filling(() => Number(truth), "logical");
      return [least, most, (args, wanted, session) => (args.length === 0 ? truth : fill(args, wanted, session))];
    }),
    eye: filling((row, column) => Number(row === column)),
    linspace: [2, 3, (args) => spaced(args, 100)],
    logspace: [2, 3, (args) => spaced(args, 50, (x) => Math.pow(10, x))],
    size: [1, 2, size, 32],
    length: [1, 1, (args) => length(args[0])],
    numel: [1, 1, (args) => countOf(args[0])],
    isempty: [1, 1, (args) => typeof args[0] !== "number" && countOf(args[0]) === 0],
    ndims: [1, 1, () => 2],
    ...eachOf<(rows: number, columns: number) => boolean>(
      {
        isscalar: (rows, columns) => rows === 1 && columns === 1,
        isvector: (rows, columns) => rows === 1 || columns === 1,
        isrow: (rows) => rows === 1,
        iscolumn: (_, columns) => columns === 1,
        ismatrix: () => true,
      },
      (holds) => [1, 1, ([value]) => holds(...sizeOf(value))],
    ),
    reshape: [2, MANY, reshape],
    squeeze: [1, 1, ([value]) => value],
    repmat: [2, MANY, repmat],
    cat: [1, MANY, cat],
    horzcat: [0, MANY, (args) => concatenate("horzcat", args)],
    vertcat: [0, MANY, (args) => concatenate("vertcat", args)],
    flip: [1, 2, ([value, dimension]) => flip(value, dimensionOf(value, dimension))],
    flipud: [1, 1, ([value]) => flip(value, 1)],
    fliplr: [1, 1, ([value]) => flip(value, 2)],
    rot90: [1, 2, rot90],
    circshift: [2, 3, circshift],
    diag: [1, 2, diag],
    triu: triangle(1),
    tril: triangle(-1),
    blkdiag: [1, MANY, blkdiag],
    kron: [2, 2, kron],
    toeplitz: [1, 2, toeplitz],
    meshgrid: [1, 2, meshgrid, 2],
    sub2ind: [3, 3, sub2ind],
    ind2sub: [2, 2, ind2sub, 2],
  },
};

import { GRID, type Point } from "../../shapes/geometry";

/** In cells. A search gives up long before it has strayed this far from the diagram. */
const MARGIN = 1000;

/** Numbers the cells of the grid around some points, row by row. Small integers are much the fastest keys of a map. */
export class Cells {
  /** By heading: what a step adds to a cell's number. */
  readonly moves: readonly number[];
  private readonly left: number;
  private readonly top: number;
  private readonly span: number;

  constructor(points: readonly Point[]) {
    let [left, right, top] = [Infinity, -Infinity, Infinity];
    for (const { x, y } of points) [left, right, top] = [Math.min(left, x), Math.max(right, x), Math.min(top, y)];
    this.left = left - MARGIN * GRID;
    this.top = top - MARGIN * GRID;
    this.span = Math.ceil((right - left) / GRID) + 2 * MARGIN;
    this.moves = [1, this.span, -1, -this.span];
  }

  at({ x, y }: Point): number {
    return Math.round((y - this.top) / GRID) * this.span + Math.round((x - this.left) / GRID);
  }

  pointOf(cell: number): Point {
    return { x: this.left + this.columnOf(cell) * GRID, y: this.top + this.rowOf(cell) * GRID };
  }

  columnOf(cell: number): number {
    return cell % this.span;
  }

  rowOf(cell: number): number {
    return Math.floor(cell / this.span);
  }
}

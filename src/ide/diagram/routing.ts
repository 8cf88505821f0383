import FlatQueue from "flatqueue";
import { GRID, type Point, type Size } from "../../shapes/geometry";
import { Cells } from "./cells";
import { distanceBetween, EAST, type Ends, headingBetween, pathThrough, plainPath, WEST } from "./paths";

export interface RouteRequest extends Ends {
  /** Wires from one output are one net, and share a trunk. */
  net: string;
  /** The user's corners. */
  via: readonly Point[];
}

export interface Route {
  /** Its ends and corners. */
  points: Point[];
  /** Where it leaves an earlier wire of its net. */
  branch?: Point;
}

// Costs, in grid steps.
const BEND = 5;
const CROSSING = 4;
const ALONGSIDE = 0.3;
const FEEDBACK_ABOVE = 1;
const ALONG_TRUNK = 0.2;
/** No branch leaves the last steps of a wire, where its dot would touch the arrowhead. */
const ARROW_STEPS = 3;
/** Past these, wires take the plain route, so that a large diagram still opens at once. */
const MOST_STEPS_A_WIRE = 30_000;
const MOST_STEPS = 300_000;
/** Of all obstacles together: some 5,000 blocks. */
const MOST_CELLS = 1_000_000;
/** A search starts from all the earlier wires of its net, which in a wide fan-out costs more than the search. */
const TRUNK_CELLS_A_STEP = 4;

/** A state of the search is a cell and the heading that it was entered with. */
const cellOf = (state: number) => Math.floor(state / 4);

function heldPath({ via, ...ends }: Ends & Pick<RouteRequest, "via">): Point[] | undefined {
  return via.length > 0 ? pathThrough(via, ends) : undefined;
}

/** Heeds no blocks. */
export function plainRoute(request: Ends & Pick<RouteRequest, "via">): Route {
  return { points: heldPath(request) ?? plainPath(request) };
}

/** A state for each grid step of a path, as far as a search would go. */
function statesAlong(points: readonly Point[], cells: Cells): number[] {
  const states: number[] = [];
  points.slice(1).forEach((to, index) => {
    const from = points[index];
    const heading = headingBetween(from, to);
    for (let step = 1; step <= distanceBetween(from, to) / GRID && states.length < MOST_STEPS_A_WIRE; step++)
      states.push((cells.at(from) + step * cells.moves[heading]) * 4 + heading);
  });
  return states;
}

/** Finds wires one after another by A* on the grid, each around the blocks and never along another net. */
class Router {
  private readonly blocked = new Set<number>();
  /** For each cell, the net that passes it horizontally, and vertically. A corner takes both. */
  private readonly owners = [new Map<number, string>(), new Map<number, string>()];
  private readonly trunks = new Map<string, number[][]>();
  private readonly cells: Cells;
  private stepsLeft = MOST_STEPS;

  constructor(obstacles: readonly (Point & Size)[], requests: readonly RouteRequest[]) {
    const cells = (this.cells = new Cells([
      ...obstacles.flatMap(({ x, y, width }) => [x, x + width].map((side) => ({ x: side, y }))),
      ...requests.flatMap(({ from, to, via }) => [from, to, ...via]),
    ]));
    for (const { x, y, width, height } of obstacles) {
      for (let row = y; row <= y + height; row += GRID) {
        for (let column = x; column <= x + width; column += GRID) this.blocked.add(cells.at({ x: column, y: row }));
      }
    }
    for (const { net, from, to, leaves, enters } of requests) {
      for (const cell of [cells.at(from) + cells.moves[leaves], cells.at(to) - cells.moves[enters]]) {
        this.blocked.delete(cell);
        for (const owner of this.owners) owner.set(cell, net);
      }
    }
  }

  /** Takes a path that the user has laid, for later wires to avoid or to branch from. */
  hold(request: RouteRequest, points: Point[]): Route {
    const path = statesAlong(points, this.cells);
    const sharedWith = (trunk: number[]) => path.findIndex((state, index) => state !== trunk[index]);
    const shared = Math.max(0, ...(this.trunks.get(request.net) ?? []).map(sharedWith));
    return { ...this.claim(request, path, shared), points };
  }

  route(request: RouteRequest): Route {
    const found = this.stepsLeft > 0 ? this.search(request) : undefined;
    return found ? this.claim(request, found.path, found.shared) : plainRoute(request);
  }

  private claim(request: RouteRequest, path: number[], shared: number): Route {
    this.trunks.set(request.net, [...(this.trunks.get(request.net) ?? []), path]);
    const points = [request.from];
    const pointOf = (state: number) => this.cells.pointOf(cellOf(state));
    path.forEach((state, index) => {
      const isCorner = index + 1 < path.length && path[index + 1] % 4 !== state % 4;
      if (isCorner) points.push(pointOf(state));
      for (const axis of isCorner ? [0, 1] : [state % 2]) this.owners[axis].set(cellOf(state), request.net);
    });
    return { points: [...points, request.to], branch: shared > 0 ? pointOf(path[shared - 1]) : undefined };
  }

  /** The states from the output to the input, and how many of them belong to an earlier wire. */
  private search({ net, from, to, leaves, enters }: RouteRequest): { path: number[]; shared: number } | undefined {
    const { cells } = this;
    const goal = cells.at(to);
    const [goalColumn, goalRow] = [cells.columnOf(goal), cells.rowOf(goal)];
    const costs = new Map<number, number>();
    const previous = new Map<number, number>();
    const queue = new FlatQueue<number>();
    const reach = (state: number, cost: number, before?: number) => {
      if (cost >= (costs.get(state) ?? Infinity)) return;
      const columns = Math.abs(cells.columnOf(cellOf(state)) - goalColumn);
      const rows = Math.abs(cells.rowOf(cellOf(state)) - goalRow);
      costs.set(state, cost);
      if (before !== undefined) previous.set(state, before);
      const isInLine = (enters % 2 === 0 ? rows : columns) === 0;
      queue.push(state, cost + (columns + rows) + (isInLine ? 0 : BEND));
    };
    const trunks = this.trunks.get(net) ?? [];
    for (const path of trunks)
      path
        .slice(0, Math.max(1, path.length - ARROW_STEPS))
        .forEach((state, index) => reach(state, index * ALONG_TRUNK, path[index - 1]));
    this.stepsLeft -= trunks.reduce((sum, { length }) => sum + length, 0) / TRUNK_CELLS_A_STEP;
    const onTrunk = new Set(costs.keys());
    const trunkCells = new Set(trunks.flat().map(cellOf));
    if (trunks.length === 0) reach((cells.at(from) + cells.moves[leaves]) * 4 + leaves, 0);

    // A flipped block is itself the way back, so only wires between unturned ones are kept underneath.
    const floor = leaves === EAST && enters === EAST ? Math.max(cells.rowOf(cells.at(from)), goalRow) : -Infinity;
    for (let steps = 0; steps < MOST_STEPS_A_WIRE && this.stepsLeft-- > 0; steps++) {
      const state = queue.pop();
      if (state === undefined) break;
      const [cell, heading] = [cellOf(state), state % 4];
      if (cell === goal) {
        const path = [state];
        for (let before = previous.get(state); before !== undefined; before = previous.get(before)) path.push(before);
        return { path: path.reverse(), shared: path.filter((step) => onTrunk.has(step)).length };
      }
      for (const turn of [0, 1, 3]) {
        const direction = (heading + turn) % 4;
        const next = cell + cells.moves[direction];
        const isGoal = next === goal && direction === enters;
        if (!isGoal && (this.blocked.has(next) || trunkCells.has(next) || this.isForeign(next, direction % 2, net)))
          continue;
        if (turn !== 0 && this.isForeign(cell, direction % 2, net)) continue;
        const cost =
          this.costOfStep(next, direction, net) +
          (turn === 0 ? 0 : BEND) +
          (direction === WEST && cells.rowOf(next) < floor ? FEEDBACK_ABOVE : 0);
        reach(next * 4 + direction, (costs.get(state) ?? 0) + cost, state);
      }
    }
    return undefined;
  }

  private isForeign(cell: number, axis: number, net: string): boolean {
    return (this.owners[axis].get(cell) ?? net) !== net;
  }

  private costOfStep(cell: number, direction: number, net: string): number {
    const sideways = this.cells.moves[(direction + 1) % 4];
    const isTight = this.blocked.has(cell + sideways) || this.blocked.has(cell - sideways);
    return 1 + (this.isForeign(cell, (direction + 1) % 2, net) ? CROSSING : 0) + (isTight ? ALONGSIDE : 0);
  }
}

/** A route for each request, in the same order. All points and sizes must lie on the grid. */
export function routeWires(obstacles: readonly (Point & Size)[], requests: readonly RouteRequest[]): Route[] {
  const cells = obstacles.reduce((sum, { width, height }) => sum + (width / GRID + 1) * (height / GRID + 1), 0);
  if (cells > MOST_CELLS) return requests.map(plainRoute);
  const router = new Router(obstacles, requests);
  const routes = new Map<RouteRequest, Route>();
  for (const request of requests) {
    const points = heldPath(request);
    if (points) routes.set(request, router.hold(request, points));
  }
  // Short forward wires go first, so that they stay straight and the feedback goes around them.
  const awkwardness = ({ from, to }: RouteRequest) =>
    (to.x > from.x ? 0 : 1e6) + Math.abs(to.x - from.x) + 4 * Math.abs(to.y - from.y);
  for (const request of requests.toSorted((a, b) => awkwardness(a) - awkwardness(b)))
    if (!routes.has(request)) routes.set(request, router.route(request));
  return requests.flatMap((request) => routes.get(request) ?? []);
}

import type { Mark } from "../../sim/ports/api";
import type { Series } from "../record";
import { type Layout, ownerOf, type Thing } from "./layout";

export type { Mark };

/** A mark from the user's code, joined to the things that it speaks of. */
export interface PlacedMark {
  mark: Mark;
  layer: string;
  /** When it was set. */
  since: number;
  /** Whose code set it. */
  owner: Thing | undefined;
  /** The two ends of a link, or the node of a label or an age. */
  nodes: Thing[];
}

function nodeNumbersOf(mark: Mark): number[] {
  if (mark.kind === "link") return [mark.from, mark.to];
  return mark.kind === "label" || mark.kind === "age" ? [mark.node] : [];
}

/** One name of one block. It parses a row only when the cursor comes to it. */
export class MarkReader {
  private readonly owner: Thing | undefined;
  private latest: { row: number; placed: PlacedMark | undefined } = { row: -1, placed: undefined };
  private firstFound: PlacedMark | undefined;
  private rowsSearched = 0;

  constructor(
    readonly series: Series,
    private readonly layout: Layout,
  ) {
    this.owner = ownerOf(layout, series.info.path);
  }

  at(time: number): PlacedMark | undefined {
    if (time > this.series.cutAt) return undefined;
    const row = this.series.times.lastAtOrBelow(time);
    if (row !== this.latest.row) this.latest = { row, placed: this.read(row) };
    return this.latest.placed;
  }

  /** The first that was ever set, which stands for all in a legend. */
  get first(): PlacedMark | undefined {
    while (!this.firstFound && this.rowsSearched < this.series.length) this.firstFound = this.read(this.rowsSearched++);
    return this.firstFound;
  }

  /** Undefined if it is cleared, or names a node that the world does not have. */
  private read(row: number): PlacedMark | undefined {
    const { texts, times, info } = this.series;
    const text = texts.get(row);
    if (typeof text !== "string" || text === "") return undefined;
    const mark = JSON.parse(text) as Mark;
    const network = "network" in mark ? mark.network : undefined;
    const channel = this.layout.channels.find(({ number }) => number === (network ?? number));
    const numbers = nodeNumbersOf(mark);
    const nodes = numbers.flatMap((node) => channel?.things.get(node) ?? []);
    if (nodes.length < numbers.length) return undefined;
    return { mark, layer: mark.layer ?? info.name ?? "", since: times.at(row), owner: this.owner, nodes };
  }
}

/** Whether it is an age that has passed its warning. */
export function isOverdue({ mark, since }: PlacedMark, time: number): boolean {
  return mark.kind === "age" && time - since > (mark.warnAfter ?? Infinity);
}

import type { RunRecord, Series } from "../record";
import { valueAt } from "../statistics";
import { isWired, keyOfPath, type Layout, ownerOf, type Point, type Pose, type Thing } from "./layout";
import { MarkReader, type PlacedMark } from "./marks";
import { type Flight, flightsAt } from "./traffic";
import { framesOf } from "../frames/frame-table";

export interface Presence extends Pose {
  isDead: boolean;
}

export interface Ray {
  owner: Thing | undefined;
  from: Point;
  to: Point;
  hasEcho: boolean;
}

/** The world at one time. */
export interface Moment {
  time: number;
  /** Without those whose place is not known. */
  things: Map<Thing, Presence>;
  rays: Ray[];
  marks: PlacedMark[];
  flights: Flight[];
}

/** Where a thing has been, with the time of each point. */
export type Trail = (Point & { time: number })[];

/** Reads a record, which may still be growing, as moments of a world. Without a record, every moment is the start. */
export class Replay {
  readonly marks: MarkReader[] = [];
  private readonly byKind = {
    gauge: new Map<string, Series>(),
    outages: new Map<string, Series>(),
    frames: new Map<string, Series>(),
  };
  private readonly trails = new Map<Thing, { points: Trail; corners: Point[]; rowsRead: number }>();
  private seriesRead = 0;

  constructor(
    readonly layout: Layout,
    readonly record?: RunRecord,
  ) {}

  /** Takes in the series that have been declared since the last call. */
  catchUp(): this {
    for (const series of this.record?.series.slice(this.seriesRead) ?? []) {
      const { kind, path } = series.info;
      if (kind === "gauge" || kind === "outages" || kind === "frames") this.byKind[kind].set(keyOfPath(path), series);
      if (kind === "mark") this.marks.push(new MarkReader(series, this.layout));
      this.seriesRead++;
    }
    return this;
  }

  /** A frame or a ping is shown for `linger` seconds, if it does not last that long by itself. */
  at(time: number, linger: number): Moment {
    this.catchUp();
    const things = new Map<Thing, Presence>();
    for (const thing of this.layout.things) {
      const pose = this.poseOf(thing, time);
      const isDead = thing.blocks.length > 0 && thing.blocks.every(({ path }) => this.isDead(path, time));
      if (pose) things.set(thing, { ...pose, isDead });
    }
    const marks = this.marks.flatMap((reader) =>
      this.isDead(reader.series.info.path, time) ? [] : (reader.at(time) ?? []),
    );
    const flights = this.layout.channels.flatMap((channel) => {
      const series = this.byKind.frames.get(keyOfPath(channel.part.path));
      const frames = series && framesOf(series);
      return frames ? flightsAt(frames, channel, time, linger) : [];
    });
    return { time, things, marks, flights, rays: this.raysAt(time) };
  }

  /** As far as the record goes. A thing that stands still has at most one point. */
  trailOf(thing: Thing): Trail {
    const gauge = this.catchUp().gaugeOf(thing);
    const trail = this.trails.get(thing) ?? { points: [], corners: [], rowsRead: 0 };
    this.trails.set(thing, trail);
    for (; gauge && trail.rowsRead < gauge.length; trail.rowsRead++) {
      const time = gauge.times.at(trail.rowsRead);
      const [pose, last] = [this.poseOf(thing, time), trail.points.at(-1)];
      if (!pose || (pose.x === last?.x && pose.y === last.y)) continue;
      trail.points.push({ x: pose.x, y: pose.y, time });
      trail.corners = [Math.min, Math.max].map((pick, corner) => {
        const { x, y } = trail.corners.at(corner) ?? pose;
        return { x: pick(x, pose.x), y: pick(y, pose.y) };
      });
    }
    return trail.points;
  }

  /** Opposite corners of the box around its trail, if it has one. */
  rangeOf(thing: Thing): Point[] {
    this.trailOf(thing);
    return this.trails.get(thing)?.corners ?? [];
  }

  /** Undefined if its place is not known. */
  poseOf(thing: Thing, time: number): Pose | undefined {
    const { placer, start, number = 1 } = thing;
    const gauge = this.gaugeOf(thing);
    if (!gauge?.length) return thing.hasStart ? start : undefined;
    const read = (column: number) => Number(valueAt(gauge, column, Math.max(time, gauge.times.at(0))));
    const pose = placer.definition.network
      ? {
          x: isWired(placer, "x") ? read(number - 1) : start.x,
          y: isWired(placer, "y") ? read(gauge.columns.length / 2 + number - 1) : start.y,
          heading: 0,
        }
      : { x: read(0), y: read(1), heading: read(2) };
    return Number.isFinite(pose.x + pose.y) ? pose : undefined;
  }

  private gaugeOf({ placer }: Thing): Series | undefined {
    return this.byKind.gauge.get(keyOfPath(placer.path));
  }

  private isDead(path: readonly string[], time: number): boolean {
    const outages = this.byKind.outages.get(keyOfPath(path));
    return outages !== undefined && valueAt(outages, 0, time) === 1;
  }

  private raysAt(time: number): Ray[] {
    return this.layout.sensors.flatMap(({ path, params }) => {
      const gauge = this.byKind.gauge.get(keyOfPath(path));
      const row = gauge?.times.lastAtOrBelow(time) ?? -1;
      if (!gauge || row < 0 || time > gauge.cutAt) return [];
      // A ray that slips off an edge jumps, so distances are not read between rows.
      const [x, y, heading] = [0, 1, 2].map((column) => Number(valueAt(gauge, column, time)));
      const owner = ownerOf(this.layout, path);
      return (params.angles as number[]).map((angle, ray) => {
        const distance = gauge.columns[3 + ray].at(row);
        const to = { x: x + distance * Math.cos(heading + angle), y: y + distance * Math.sin(heading + angle) };
        return { owner, from: { x, y }, to, hasEcho: distance < Number(params.range) };
      });
    });
  }
}

import { NEVER, type Ticks } from "./time";

const ABSENT = -1;

/** A binary heap of the numbers 0 … capacity − 1, each with a time that can change. Equal times are in no set order. */
export class TimeHeap {
  private size = 0;
  private readonly times: Float64Array;
  private readonly ids: Int32Array;
  private readonly places: Int32Array;

  constructor(capacity: number) {
    // One spare place lets the first time be read, and a right child be compared, without a bounds test.
    this.times = new Float64Array(capacity + 1).fill(NEVER);
    this.ids = new Int32Array(capacity + 1);
    this.places = new Int32Array(capacity).fill(ABSENT);
  }

  get firstTime(): Ticks {
    return this.times[0];
  }

  get firstId(): number {
    return this.ids[0];
  }

  /** Adds or moves `id`. `NEVER` takes it out. */
  set(id: number, time: Ticks): void {
    if (time === NEVER) return this.delete(id);
    const place = this.places[id];
    this.settle(place === ABSENT ? this.size++ : place, id, time);
  }

  delete(id: number): void {
    const place = this.places[id];
    if (place === ABSENT) return;
    this.places[id] = ABSENT;
    const last = --this.size;
    const time = this.times[last];
    this.times[last] = NEVER;
    if (place < last) this.settle(place, this.ids[last], time);
  }

  private settle(start: number, id: number, time: Ticks): void {
    const { times, ids, places, size } = this;
    let place = start;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (times[parent] <= time) break;
      times[place] = times[parent];
      places[(ids[place] = ids[parent])] = place;
      place = parent;
    }
    if (place === start) {
      for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
        if (times[child + 1] < times[child]) child++;
        if (times[child] >= time) break;
        times[place] = times[child];
        places[(ids[place] = ids[child])] = place;
        place = child;
      }
    }
    times[place] = time;
    ids[place] = id;
    places[id] = place;
  }
}

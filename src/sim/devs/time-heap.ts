import { NEVER, type Ticks } from "./time";

const ABSENT = -1;
const CHILDREN = 4;

/**
 * A heap of the indices of an array of times. Equal times are in no set order. It reads the times from there, since
 * passing a large number to a function allocates.
 */
export class TimeHeap {
  private size = 0;
  /** By place in the heap. */
  private readonly keys: Float64Array;
  private readonly ids: Int32Array;
  private readonly places: Int32Array;

  constructor(private readonly times: Float64Array) {
    // Spare places let the first time be read, and all children be compared, without a test of the size.
    this.keys = new Float64Array(times.length + CHILDREN + 1).fill(NEVER);
    this.ids = new Int32Array(times.length + 1);
    this.places = new Int32Array(times.length).fill(ABSENT);
  }

  get firstTime(): Ticks {
    return this.keys[0];
  }

  get firstId(): number {
    return this.ids[0];
  }

  /** Whether no other id has the first time. */
  get isFirstAlone(): boolean {
    const { keys } = this;
    return keys[1] !== keys[0] && keys[2] !== keys[0] && keys[3] !== keys[0] && keys[4] !== keys[0];
  }

  /** Takes note of the time that `id` has now. `NEVER` takes it out. */
  update(id: number): void {
    if (this.times[id] !== NEVER) this.move(id);
    else if (this.places[id] !== ABSENT) this.remove(id);
  }

  /** Lists the ids that have the first time, and returns their number. They stay in the heap. It must not be empty. */
  listFirst(found: Int32Array): number {
    const { keys, ids } = this;
    let count = 1;
    // Holds places, until each is replaced by its id.
    found[0] = 0;
    for (let at = 0; at < count; at++) {
      const firstChild = CHILDREN * found[at] + 1;
      found[at] = ids[found[at]];
      const end = Math.min(firstChild + CHILDREN, this.size);
      for (let child = firstChild; child < end; child++) if (keys[child] === keys[0]) found[count++] = child;
    }
    return count;
  }

  private move(id: number): void {
    const { keys, places, times } = this;
    const place = places[id] === ABSENT ? this.size++ : places[id];
    if (keys[place] === times[id]) return;
    keys[place] = times[id];
    this.settle(place, id);
  }

  private remove(id: number): void {
    const { keys, places } = this;
    const place = places[id];
    const last = --this.size;
    places[id] = ABSENT;
    keys[place] = keys[last];
    keys[last] = NEVER;
    if (place < last) this.settle(place, this.ids[last]);
  }

  /** Moves `id` up or down from `start`, where its key is. */
  private settle(start: number, id: number): void {
    const { keys, ids, places, size } = this;
    const key = keys[start];
    let place = start;
    while (place > 0) {
      const parent = (place - 1) >> 2;
      if (keys[parent] <= key) break;
      keys[place] = keys[parent];
      places[(ids[place] = ids[parent])] = place;
      place = parent;
    }
    for (let first = CHILDREN * start + 1; place >= start && first < size; first = CHILDREN * place + 1) {
      // Arithmetic picks the earliest child, since the processor cannot predict such branches.
      const left = first + Number(keys[first + 1] < keys[first]);
      const right = first + 2 + Number(keys[first + 3] < keys[first + 2]);
      const child = left + ((right - left) & -Number(keys[right] < keys[left]));
      if (keys[child] >= key) break;
      keys[place] = keys[child];
      places[(ids[place] = ids[child])] = place;
      place = child;
    }
    keys[place] = key;
    ids[place] = id;
    places[id] = place;
  }
}

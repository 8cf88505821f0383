import { Column } from "./column";

/** Values that are not numbers, by row. A `Map` of millions would take twice the memory, and stall the page as it grew. */
export class Texts {
  private readonly rows = new Column();
  private readonly values: (string | boolean)[] = [];

  get size(): number {
    return this.values.length;
  }

  /** Rows come in ascending order. */
  add(row: number, value: string | boolean): void {
    this.rows.push(row);
    this.values.push(value);
  }

  get(row: number): string | boolean | undefined {
    const place = this.rows.lastAtOrBelow(row);
    return place >= 0 && this.rows.at(place) === row ? this.values[place] : undefined;
  }
}

import { expect, test } from "vitest";
import { Column } from "../../src/run/column";

test.each([[[1, 7, 1, 0, 100]], [[16_383, 1, 1]], [[5, 40_000, 3]], [[16_384, 16_384, 2]]])(
  "a column that grows by batches of %j, and by single numbers between them, keeps them all in order",
  (batches) => {
    const column = new Column();
    let count = 0;
    for (const size of batches) {
      const rows = Array.from({ length: size }, () => [-1, count++, -2]);
      column.pushEvery(new Float64Array(rows.flat()), 1, 3);
      column.push(count++);
    }
    expect(column).toHaveLength(count);
    expect(Array.from({ length: count }, (_, index) => index).filter((index) => column.at(index) !== index)).toEqual(
      [],
    );
  },
);

import { readTable } from "../../blocks/table-file";
import { numberReader } from "../../blocks/table-numbers";
import { splitTable } from "../../blocks/table-rows";
import { ModelError } from "../../model/problem";
import { Series } from "../../run/record";

/** A CSV file as a series: the times in its first column, and each other column that holds numbers. */
export function readOverlay(text: string, file: string): Series {
  const { times } = readTable(text, file, { time: 1, columns: [1] });
  const table = splitTable(text, file);
  const read = numberReader(table, file);
  const columns: { label: string; values: number[] }[] = [];
  let refusal: ModelError | undefined;
  for (let index = 1; index < table.width; index++) {
    const label = table.headers.at(0)?.cells[index] || `column ${index + 1}`;
    try {
      columns.push({ label, values: read(index, `column ${index + 1}`) });
    } catch (error) {
      // A column of remarks is no reason to refuse the others.
      if (!(error instanceof ModelError)) throw error;
      refusal ??= error;
    }
  }
  if (columns.length === 0)
    throw (
      refusal ??
      new ModelError({
        file,
        cause: "There is only one column.",
        cure: "Give times in the first, and values beside them.",
      })
    );
  const series = new Series(
    { kind: "signal", path: [file], columns: columns.map(({ label }) => ({ label, held: false })) },
    -1,
  );
  times.forEach((time, row) => {
    series.times.push(time);
    columns.forEach(({ values }, column) => series.columns[column].push(values[row]));
  });
  return series;
}

import type { Json } from "../../model/document";
import { NEVER, toSeconds, toTicks } from "../../sim/devs/time";
import { StepwiseSource, type Waveform } from "../../sim/discrete/stepwise-source";
import { lastAtOrBelow } from "../../sim/ports/search";
import { defineBlock } from "../define";
import { choice, data, optional, param } from "../params";
import { COMPUTED_SOURCE } from "../ports";
import { readTable } from "../table-file";
import { formula, time } from "../terms";

const isColumn = (value: Json): value is string | number =>
  typeof value === "string" ? value !== "" : typeof value === "number" && Number.isInteger(value) && value >= 1;

/** Each row's values, then their slopes, then its time. Before the first row and after the last, the values are level. */
function segmentsOf({ times, columns }: ReturnType<typeof readTable>): Waveform {
  const ticks = times.map(toTicks);
  return (now) => {
    const before = lastAtOrBelow(ticks, now);
    const [row, until] = [Math.max(before, 0), ticks.at(before + 1) ?? NEVER];
    const isLevel = before < 0 || until === NEVER;
    const slopes = columns.map((values) =>
      isLevel ? 0 : (values[row + 1] - values[row]) / toSeconds(until - ticks[row]),
    );
    return { value: [...columns.map((values) => values[row]), ...slopes, toSeconds(ticks[row])], until };
  };
}

export default defineBlock({
  type: "table",
  title: "Table source",
  category: "Sources",
  keywords: ["csv", "from file", "from workspace", "spreadsheet", "measured data", "playback"],
  icon: "M3 4H21V20H3ZM3 9H21M3 14.5H21M10 4V20",
  help: "Plays columns of a CSV file against its column of times, in seconds. Before the first row and after the last, it keeps their values.",
  params: {
    file: data({
      label: "File",
      help: "With commas, semicolons or tabs between the columns.",
      suggested: "table.csv",
      template: "time,value\n0,0\n0.25,1\n0.5,1\n0.75,-0.5\n1,0\n",
    }),
    columns: param(
      "any",
      'a column\'s heading or its number from 1, or a list such as ["speed", 3]',
      {
        label: "Columns",
        help: "By heading or by number. A list gives a vector. Empty: the first that is not the time.",
        default: [],
      },
      (value) => {
        const columns = [value].flat();
        return columns.every(isColumn) ? columns : undefined;
      },
    ),
    time: optional(
      param(
        "any",
        "a column's heading or its number from 1",
        { label: "Time column", help: "Empty: the first." },
        (value) => (isColumn(value) ? value : undefined),
      ),
    ),
    between: choice({
      label: "Between rows",
      help: "hold gives a stepwise signal.",
      options: ["linear", "hold"],
      default: "linear",
    }),
  },
  ports: () => COMPUTED_SOURCE,
  face: ({ file }) => ({ kind: "card", family: "code", file }),
  checkData: (params, text) => void readTable(text, params.file, params),
  widths: ({ columns }) => [Math.max(columns.length, 1)],
  compute(params, builder) {
    const [width] = builder.outputWidths;
    const isHeld = params.between === "hold";
    const held = builder.companion({
      width: isHeld ? width : 2 * width + 1,
      create(site) {
        const segments = segmentsOf(readTable(site.text(params.file), params.file, params));
        return new StepwiseSource(site.identity, site.context, site.held, (now) => {
          const { value, until } = segments(now);
          return { value: value.slice(0, site.held.values.length), until };
        });
      },
    });
    if (isHeld) return [held];
    const elapsed = formula`${time()} - ${held[2 * width]}`;
    return [held.slice(0, width).map((value, index) => formula`${value} + ${held[width + index]} * ${elapsed}`)];
  },
});

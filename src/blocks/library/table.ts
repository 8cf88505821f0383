import type { Json } from "../../model/document";
import { defineBlock } from "../define";
import { choice, data, optional, param } from "../params";
import { COMPUTED_SOURCE } from "../ports";
import { playPoints } from "../segments";
import { readTable } from "../table-file";

const isColumn = (value: Json): value is string | number =>
  typeof value === "string" ? value !== "" : typeof value === "number" && Number.isInteger(value) && value >= 1;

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
  compute: (params, builder) => [
    playPoints(builder, params.between === "hold", (site) => readTable(site.text(params.file), params.file, params)),
  ],
});

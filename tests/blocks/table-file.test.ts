import { expect, test } from "vitest";
import { readTable } from "../../src/blocks/table-file";
import { ModelError } from "../../src/model/problem";

type Column = string | number;

const read = (text: string, columns: Column[] = [], time?: Column) => readTable(text, "data.csv", { time, columns });
const RAMP = { times: [0, 0.5, 2], columns: [[1.5, -2, 1250]] };

test.each([
  ["commas", "t,v\n0,1.5\n0.5,-2\n2,1250\n"],
  ["spaces around commas", "t , v\n0 , 1.5\n0.5 , -2\n2 , 1250"],
  ["semicolons with decimal commas", "t;v\n0;1,5\n0,5;-2\n2;1.250\n"],
  ["tabs", "t\tv\n0\t1,5\n0,5\t-2\n2\t1 250\n"],
  ["aligned spaces", "  t      v\n  0    1.5\n0.5     -2\n  2   1250\n"],
  ["spaces with decimal commas", "t v\n0,0 1,5\n0,5 -2,0\n2,0 1250,0\n"],
  ["a byte order mark and CR LF", "\uFEFFt,v\r\n0,1.5\r\n0.5,-2\r\n2,1250\r\n"],
  ["CR", "t,v\r0,1.5\r0.5,-2\r2,1250\r"],
  ["Excel's sep line", "sep=;\nt;v\n0;1,5\n0,5;-2\n2;1250\n"],
  ["titles and settings", "Run 3, tank\n2024-05-01\nt,v\n0,1.5\n0.5,-2\n2,1250\n"],
  ["settings", "Device,scope\nRate,100\n\nt,v\n0,1.5\n0.5,-2\n2,1250\n"],
  ["comments", "# by me, today\nt,v\n0,1.5\n% pause\n0.5,-2\n2,1250\n"],
  ["NumPy's header", "# t v\n0.0e+00 1.5e+00\n5.0e-01 -2.0e+00\n2.0e+00 1.25e+03\n"],
  ["a row of units", "t,v\ns,m/s\n0,1.5\n0.5,-2\n2,1250\n"],
  ["a row of units with a gap", "t,v\n[s],\n0,1.5\n0.5,-2\n2,1250\n"],
  ["empty rows", "\nt,v\n\n0,1.5\n,\n0.5,-2\n2,1250\n,\n\n"],
  ["trailing separators", "t;v;\n0;1,5;\n0,5;-2;\n2;1250;\n"],
  ["quoted numbers", '"t","v"\n"0","1.5"\n"0.5","-2"\n"2","1,250"\n'],
  ["quoted decimal commas", 't,v\n0,"1,5"\n"0,5",-2\n2,1250\n'],
  ["a Unicode minus", "t,v\n0,1.5\n5e−1,−2\n2,1250\n"],
  ["a column of notes", 't,v,note\n0,1.5,"a;\nb"\n0.5,-2,\n2,1250,end of run 3\n'],
])("a file with %s is read", (_, text) => {
  expect(read(text)).toEqual(RAMP);
  expect(read(text, ["v"], "t")).toEqual(RAMP);
});

test.each([
  "0,1.5\n0.5,-2\n2,1250",
  "0, 1.5\n0.5, -2\n2, 1250",
  "0;1,5\n0,5;-2\n2;1250",
  "A title\n0,1.5\n0.5,-2\n2,1250",
  "Run 3 of 5\n0 1.5\n0.5 -2\n2 1250",
])("no row of %j is taken for a header", (text) => {
  expect(read(text)).toEqual(RAMP);
});

test("a space beside a comma does not make it a decimal comma", () => {
  expect(read("0 ,1\n1 ,2").columns).toEqual([[1, 2]]);
  expect(read("t,v\n0,1 250\n1,2 500").columns).toEqual([[1250, 2500]]);
});

test("columns are chosen by name or number, and two rows may share a time", () => {
  const text = "a,Time (s),b\n1,0,2\n3,0,4\n";
  expect(read(text, ["b", 1], "time (s)")).toEqual({
    times: [0, 0],
    columns: [
      [2, 4],
      [1, 3],
    ],
  });
  expect(read(text, [], 2).columns).toEqual([[1, 3]]);
});

test.each<[string, number | undefined, RegExp, Column[]?]>([
  ["t,v\n0,1\n1,\n2,3", 3, /column "v" is empty/],
  ["t,v\n,1\n1,2", 2, /column "t" is empty/],
  ['t,v,note\n0,1,"a\nb"\n1,high,c', 4, /"high" in column "v" is not a number/],
  ["t,v\nzero,1\n1,2", 2, /"zero"/],
  ["t,v\n0 s,5 V\n1,2", 2, /"0 s"/],
  ["O.5,1\n1,2", 1, /"O.5"/],
  ["t,v\n0,1\n####,2\n2,3", 3, /"####"/],
  ["t,v\n0,0x10", 2, /not a number/],
  ["t,v\n0,1e999", 2, /too large/],
  ["t,v\n2024-05-01 12:00:00,1\n2024-05-01 12:00:01,2", 2, /date/],
  ["t;v\n01.05.2024;1\n02.05.2024;2", 2, /date/],
  ["t;v\n0;1,250\n1;2,500", 2, /can mean 1250 or 1.25/],
  ["t,v\n0,0,1,5\n0,5,2,5", 2, /4 cells, but the table has 2 columns/],
  ["t,v\n0,999\n1,1,250\n2,5", 3, /3 cells/],
  ["t,a,b\n0,1,2\n1,3", 3, /cut off/],
  ['t,v\n0,1\n1,"2', 3, /quote/],
  ["t a b\n0 1 2\n1   3\n2 4 5", 3, /2 cells/],
  ["t,v\n1,1\n0.5,2", 3, /goes back, from 1 to 0.5/],
  ["time (ms),v\n0,1", 1, /must be in seconds/],
  ["t,v\nms,V\n0,1", 2, /must be in seconds/],
  ["t,speed\n0,1", 1, /Did you mean "speed"/, ["sped"]],
  ["t,speed (m/s)\n0,1", 1, /Did you mean "speed \(m\/s\)"/, ["speed"]],
  ["t,v,v\n0,1,2", 1, /both named "v"/, ["v"]],
  ["0,1", undefined, /no header/, ["v"]],
  ["0,1", undefined, /no column 3/, [3]],
  ["v\n1\n2", 2, /only one column/],
  ["PK\x03\x04\x14\0", undefined, /\.xlsx/],
  ["t,v\n", undefined, /no row of numbers/],
  [" \n", undefined, /empty/],
])("%j is refused at line %s", (text, line, message, columns) => {
  expect(() => read(text, columns)).toThrow(message);
  try {
    read(text, columns);
  } catch (error) {
    const [found] = (error as ModelError).problems;
    expect([error instanceof ModelError, found.file, found.line]).toEqual([true, "data.csv", line]);
  }
});

import { expect, test } from "vitest";
import { renameFile } from "../../src/ide/code/renaming";
import { occurrences } from "../../src/ide/finder/occurrences";
import { block, finish, init, model } from "../support/simulate";

test("a text is found in names, values and code, and in a definition once", () => {
  const document = model({
    parameters: { pumpRate: 2 },
    definitions: { cell: { blocks: [block("Pump", "gain"), block("self", "subsystem", { definition: "cell" })] } },
    blocks: [
      block("a", "subsystem", { definition: "cell" }),
      block("b", "subsystem", { definition: "cell" }),
      block("k", "gain", { gain: "=pumpRate" }),
    ],
    files: { "a.ts": "first\r\n  pump();" },
  });
  expect([...occurrences(document, "PUMP")]).toEqual([
    { text: "Pump", address: ["a", "Pump"] },
    { text: "pumpRate = 2", address: [] },
    { text: "gain = =pumpRate", address: ["k"] },
    { text: "pump();", file: "a.ts", line: 2 },
  ]);
});

const program = model({
  parameters: { chosen: "main.ts" },
  blocks: [
    block("a", "kernel", { init: "./main.ts" }),
    block("b", "kernel", { init: "=true ? 'main.ts' : ''" }),
    block("c", "kernel", { init: "=chosen" }),
  ],
  files: {
    "main.ts": `import { sum } from "./lib/sum.js";\n${init("console.log(sum);")}`,
    "lib/sum.ts": "import { one } from '../one'; import { two } from './two.ts'; export const sum = one + two;",
    "lib/two.ts": "export const two = 2;",
    "one.ts": "export const one = 1;",
  },
});

test.each([
  ["main.ts", "code/deep/start.ts"],
  ["lib/sum.ts", "sum.ts"],
  ["lib/two.ts", "other/two.ts"],
  ["one.ts", "lib/uno.ts"],
])("after %s becomes %s, the model still runs", (old, name) => {
  const renamed = renameFile(old, name)(program);
  expect(Object.keys(renamed.files)).toEqual(Object.keys(program.files).map((file) => (file === old ? name : file)));
  expect(finish(renamed).console.map((row) => row[2])).toEqual(["3", "3", "3"]);
});

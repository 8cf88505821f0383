import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadModel } from "../../src/cli/load-model";
import { folderReader } from "../../src/cli/model-folder";
import { writeModel } from "../../src/model/write";
import { finish } from "../support/simulate";

const EXAMPLES = JSON.parse(readFileSync("public/examples/index.json", "utf8"));
const fileOf = (name) => `public/examples/${name}/model.tickloom.json`;

function example(name, ...assignments) {
  const { model, folder } = loadModel(fileOf(name), assignments);
  return { model, options: { readFile: folderReader(folder) } };
}

test("the index lists every example, by its own name", () => {
  const folders = readdirSync("public/examples").filter((name) => name !== "index.json");
  expect(Object.fromEntries(EXAMPLES.map(({ name, title }) => [name, title]))).toEqual(
    Object.fromEntries(folders.map((name) => [name, example(name).model.name])),
  );
});

test.each(EXAMPLES)("$name is stored as Tickloom writes it", async ({ name }) => {
  await expect(writeModel(example(name).model)).toMatchFileSnapshot(`../../${fileOf(name)}`);
});

test.each(EXAMPLES)("$name gives the same bits with a scope on every wire, and run in pieces", ({ name }) => {
  const { model, options } = example(name);
  const watched = {
    ...model,
    blocks: [...model.blocks, ...model.wires.map((_, index) => ({ id: `extra${index}`, type: "scope" }))],
    wires: [...model.wires, ...model.wires.map(({ from }, index) => ({ from, to: `extra${index}.in1` }))],
  };
  const inPieces = (simulation, collect) => {
    for (let until = 0; simulation.status === "running"; until += 0.0007) {
      simulation.advance(3, until);
      collect();
    }
  };
  expect(finish(watched, options, inPieces)).toMatchObject(finish(model, options));
});

/** Each servo's largest error in the last tenth of a second before the reference switches. */
function servoErrors(policy) {
  const { model, options } = example("three-servos", `policy=${policy}`);
  const { signals } = finish(model, options);
  const worst = (rows, column) =>
    Math.max(...rows.filter(([time]) => time > 0.4 && time % 0.5 < 0.09).map((row) => Math.abs(row[column] - row[1])));
  return [worst(signals["loop 1"], 2), worst(signals["loops 2 and 3"], 2), worst(signals["loops 2 and 3"], 3)];
}

test("three servos: rate-monotonic priorities lose the slowest loop, and EDF none", () => {
  const [first, ...others] = servoErrors("prioFP");
  expect(first).toBeGreaterThan(2);
  expect(Math.max(...others, ...servoErrors("prioEDF"))).toBeLessThan(0.05);
});

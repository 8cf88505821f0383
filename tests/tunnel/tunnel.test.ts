import { expect, test } from "vitest";
import { loadModelFile } from "../../src/cli/load-model";
import { folderReader } from "../../src/cli/model-folder";
import { finish } from "../support/simulate";
import { calmFigures, contactsOf, ordersOf, outOfLimits, relayTimeOf, reportsOf, storyFigures } from "./figures.js";

function tunnel({ set = [], edit = () => {}, ...options } = {}) {
  const { model, folder } = loadModelFile("public/examples/tunnel/model.tickloom.json", set);
  edit(model);
  return finish(model, { ...options, readFile: folderReader(folder) });
}

const lastHeard = (results, mote) => reportsOf(results, mote).at(-1)[0];
const scenery = (model, id) =>
  model.blocks.find((block) => block.id === "tunnel").blocks.find((block) => block.id === id);

test.each([1, 2, 3])("the story holds all its limits with the seed %i", (seed) => {
  expect(outOfLimits(storyFigures(tunnel({ seed })))).toEqual([]);
});

test("without an accident nothing is ordered or lost, and the power settles 2 dB above the longer link's need", () => {
  expect(outOfLimits(calmFigures(tunnel({ set: ["accidentTime=1000"] })))).toEqual([]);
});

test("without a robot the islands are never heard again", () => {
  const results = tunnel({ set: ["robots=0"] });
  expect([2, 5, 6, 9, 10].map((mote) => lastHeard(results, mote) > 21)).toEqual([true, false, false, false, false]);
});

test("in a shorter tunnel, with an earlier accident, other victims and an obstacle on the goal, a robot still closes the gap", () => {
  const results = tunnel({
    stopTime: 90,
    set: ["motes=6", "accidentTime=7", "victims=[2,3]", "robots=1"],
    edit: (model) => Object.assign(scenery(model, "obstacle1").params, { x: 2.7, y: 0.1 }),
  });
  expect([ordersOf(results).map(([, frontier]) => frontier), contactsOf(results)]).toEqual([[1], []]);
  expect([4, 5, 6].map((mote) => lastHeard(results, mote) > Math.max(85, relayTimeOf(results, 1)))).toEqual([
    true,
    true,
    true,
  ]);
});

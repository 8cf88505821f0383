import { readFileSync } from "node:fs";
import { slug } from "github-slugger";
import ts from "typescript";
import { expect, test } from "vitest";
import { CATEGORIES } from "../../src/blocks/define";
import { BLOCKS } from "../../src/blocks/registry";
import { suggestedParams } from "../../src/compile/read-params";
import { block, finish, init, model } from "../support/simulate";

// The two references are made from the definitions. `npm run docs` writes them again.

const cell = (text) => text.replaceAll("|", "\\|");
const prose = (text) => cell(text).replaceAll("*", "\\*");

/** The page with the rules behind a block, by its type. */
const GUIDES = {
  kernel: "[The kernel](kernel.md), and its [primitives](kernel-primitives.md)",
  battery: "[Clock, speed and energy](kernel.md#clock-speed-and-energy)",
  network: "[Networks](networks.md)",
  send: "[Nodes without a kernel](networks.md#nodes-without-a-kernel)",
  receive: "[Nodes without a kernel](networks.md#nodes-without-a-kernel)",
  wireless: "[Radio](radio.md)",
  ultrasound: "[Ultrasound](radio.md#ultrasound)",
  position: "[Where the nodes are](radio.md#where-the-nodes-are)",
  formula: "[Formulas](plants.md#formulas)",
  ode: "[Formulas](plants.md#formulas)",
  process: "[The continuous process](plants.md#the-continuous-process)",
  table: "[Tables from CSV](plants.md#tables-from-csv)",
  atomic: "[Atomic models](code.md#atomic-models)",
  net: "[The information net](information-net.md)",
  scope: "[What is recorded](simulation.md#what-is-recorded)",
  subsystem: "[Subsystems](model-file.md#subsystems)",
  world: "[The world](world.md)",
  body: "[Bodies and sensors](world.md#bodies-and-sensors)",
  rangeSensor: "[Bodies and sensors](world.md#bodies-and-sensors)",
  touchSensor: "[Bodies and sensors](world.md#bodies-and-sensors)",
};

/** With these a block has the ports that it lacks at first. */
const FOR_ALL_PORTS = { kernel: { triggers: 1 }, process: { inputs: 1 }, integrator: { reset: "rising" } };

/** These join a goto to its from blocks, and take no wire. */
const TAG_PORTS = { from: "in", goto: "out" };

function portList(ports) {
  return (
    [
      ...new Set(ports.map(({ name }) => (/\d$/.test(name) ? `\`${name.replace(/\d+$/, "")}1\`…` : `\`${name}\``))),
    ].join(", ") || "none"
  );
}

function blockSection(definition) {
  const { type, title, help, params } = definition;
  const ports = definition.ports({ ...suggestedParams(definition), ...FOR_ALL_PORTS[type] });
  const [inputs, outputs] = [ports.inputs, ports.outputs].map((all) =>
    all.filter(({ name }) => name !== TAG_PORTS[type]),
  );
  const hasOwnPorts = type === "subsystem" || [params.inputs, params.outputs].some((param) => param?.kind === "names");
  const rows = Object.entries(params).map(([name, param]) => {
    const fallback =
      param.default === undefined ? (param.isOptional ? "none" : "required") : `\`${JSON.stringify(param.default)}\``;
    return `| \`${name}\` | ${fallback} | ${prose(param.help)}${param.unit ? ` In ${param.unit}.` : ""} | ${prose(param.wanted)} |`;
  });
  return [
    `### ${title}: \`${type}\``,
    prose(help),
    ...(type in GUIDES ? [`More: ${GUIDES[type]}.`] : []),
    ...(hasOwnPorts ? [] : [`Inputs: ${portList(inputs)}. Outputs: ${portList(outputs)}.`]),
    ...(rows.length > 0
      ? [["| param | default | meaning | must be |", "| --- | --- | --- | --- |", ...rows].join("\n")]
      : []),
  ];
}

test("the block reference is up to date", async () => {
  expect([...BLOCKS.keys()]).toEqual(expect.arrayContaining(Object.keys(GUIDES)));
  const sections = CATEGORIES.flatMap((name) => [
    `## ${name}`,
    ...[...BLOCKS.values()].filter(({ category }) => category === name).flatMap(blockSection),
  ]);
  const groups = CATEGORIES.map((name) => `[${name}](#${slug(name)})`).join(" · ");
  const introduction =
    "Any param can be an [expression](model-file.md#parameters-and-expressions). Where a list is allowed it gives a vector, and a scalar input or param goes with every element.";
  await expect(`${["# Blocks", groups, introduction, ...sections].join("\n\n")}\n`).toMatchFileSnapshot(
    "../../docs/blocks.md",
  );
});

const api = ts.createSourceFile("api.ts", readFileSync("src/sim/kernel/api.ts", "utf8"), ts.ScriptTarget.Latest, true);
const primitives = api.statements.find(({ name }) => name?.text === "Kernel").members;

test("the reference of primitives is up to date", async () => {
  const rows = primitives.map((member) => {
    const signature = member
      .getText()
      .replace(/\s+/g, " ")
      .replace(/\( /, "(")
      .replace(/, \)/, ")")
      .replace(/(: void)?;$/, "")
      .replaceAll(": UserValue", "");
    return `| \`${cell(signature)}\` | ${cell(member.jsDoc[0].comment)} |`;
  });
  const introduction =
    "The methods of `tt`. Times are in seconds, and channels count from 1. An omitted `task` means the caller. [The kernel](kernel.md) gives the rules behind them.";
  await expect(
    `# Kernel primitives\n\n${introduction}\n\n| \`tt.\` | effect |\n| --- | --- |\n${rows.join("\n")}\n`,
  ).toMatchFileSnapshot("../../docs/kernel-primitives.md");
});

test("the primitives that are documented are those that exist", () => {
  const { console } = finish(
    model({
      blocks: [block("cpu", "kernel", { init: "k.ts" })],
      files: { "k.ts": init("console.log(Object.keys(tt).sort().join());") },
    }),
  );
  expect(console[0][2]).toBe([...new Set(primitives.map(({ name }) => name.text))].sort().join());
});

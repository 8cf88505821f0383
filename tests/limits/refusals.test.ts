// Each model is past one limit. Whatever fills the memory or takes its time before it refuses is ended, and fails.
import { execFile } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { CLI, scratchFolder } from "../support/command-line";
import { block, model, subsystem, withWires } from "../support/simulate";

const CAPS = { megabytes: 128, milliseconds: 50_000 };
const folder = scratchFolder();

function capped(...args: string[]): Promise<{ status: unknown; stderr: string }> {
  const command = [`--max-old-space-size=${CAPS.megabytes}`, CLI, ...args];
  return new Promise((done) =>
    execFile(process.execPath, command, { cwd: folder, timeout: CAPS.milliseconds }, (error, _, stderr) =>
      done({ status: error?.signal ?? error?.code ?? 0, stderr }),
    ),
  );
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const copies = (id, count, diagram) => ({ ...subsystem(id, diagram), params: { count } });
const use = (id, definition) => block(id, "subsystem", { definition });
const GAIN = block("g", "gain", { gain: 2 });
const THROUGH = { blocks: [block("in", "inport"), block("out", "outport")], wires: ["in.out > out.in"] };
const ATOMIC = { code: "a.ts", inputs: ["in"], outputs: ["out"] };

const nested = (depth) => times(depth, () => 0).reduce((inner) => subsystem("s", { blocks: [inner] }), GAIN);
/** Each parameter holds the one before it twice. */
const doubling = (twice) =>
  Object.fromEntries([["p0", 1], ...times(60, (index) => [`p${index + 1}`, twice(`p${index}`)])]);

const CASES: [name: string, command: string, contents: object | string, message: RegExp][] = [
  [
    "definitions that each use the next twice",
    "run",
    {
      blocks: [use("top", "d0")],
      definitions: Object.fromEntries(
        times(61, (at) => [`d${at}`, { blocks: at < 60 ? [use("a", `d${at + 1}`), use("b", `d${at + 1}`)] : [GAIN] }]),
      ),
    },
    /^error: top\/a\/.*: With all copies the model has over 1,000,000 blocks\. Make fewer copies\.\n$/,
  ],
  [
    "copies of copies, counted by expressions",
    "check",
    {
      parameters: { n: 5000 },
      blocks: [copies("m", "=n", { blocks: [copies("k", "=n + index", { blocks: [GAIN] })] })],
    },
    /^error: m: With all copies the model has over 1,000,000 blocks\./,
  ],
  [
    "a wire from each of many copies to each of many others",
    "check",
    { blocks: [copies("a", 100_000, THROUGH), copies("b", 100_000, THROUGH)], wires: ["a.out > b.in"] },
    /^error: With all copies the model has over 20,000,000 wires\. Make fewer copies\./,
  ],
  [
    "events that each subsystem passes on twice",
    "run",
    {
      files: { "a.ts": "export default () => {};" },
      blocks: [
        block("a", "atomic", ATOMIC),
        block("s", "subsystem", { definition: "twice", count: 60, chain: ["out", "in"] }),
        block("b", "atomic", ATOMIC),
      ],
      definitions: { twice: withWires({ ...THROUGH, wires: ["in.out > out.in", "in.out > out.in"] }) },
      wires: ["a.out > s.in", "s.out > b.in"],
    },
    /^error: a: Through the ports of subsystems, events have over 20,000,000 ways to go\./,
  ],
  [
    "copies of a block with many ports",
    "check",
    { blocks: [copies("m", 100_000, { blocks: [block("x", "mux", { inputs: 10_000 })] })] },
    /^error: m: With all copies the model has over 10,000,000 ports\./,
  ],
  [
    "copies of a wide signal",
    "check",
    {
      blocks: [
        block("c", "constant", { value: "=ones(10000)" }),
        copies("m", 1000, { blocks: [block("in", "inport"), GAIN], wires: ["in.out > g.in"] }),
      ],
      wires: ["c.out > m.in"],
    },
    /^error: m500\/g: With this block the model's signals have over 5,000,000 elements\./,
  ],
  ["subsystems nested too deeply", "check", { blocks: [nested(201)] }, /Subsystems are nested over 200 deep\./],
  ["JSON nested too deeply", "check", "[".repeat(1e6), /\.json:1:501: The file is nested too deeply\./],
  [
    "huge counts in params and expressions",
    "check",
    {
      blocks: [
        block("ports", "mux", { inputs: 1e9 }),
        block("nodes", "network", { nodes: 1e9 }),
        copies("copies", 1e9, {}),
        block("list", "constant", { value: "=range(1e9)" }),
        block("eye", "constant", { value: "=eye(1e9)" }),
        block("square", "constant", { value: "=quadratic(range(1e5), 1)" }),
        block("long", "constant", { value: `=${"1+".repeat(2e6)}1` }),
        block("wide", "constant", { value: "=ones(10001)" }),
        block("loop", "mux"),
      ],
      wires: ["loop.out > loop.in1", "loop.out > loop.in2"],
    },
    new RegExp(
      [
        "ports: .* from 1 to 10,000",
        "nodes: .* from 1 to 10,000",
        "copies: .* from 0 to 1,000,000",
        "list: .* at most 100,000",
        "eye: .* 30 at most",
        "square: .* over 10,000,000 elements",
        "long: .* too long",
        "wide: .* over 10,000",
        "loop: .* over 10,000",
      ].join(".*\nerror: "),
    ),
  ],
  [
    "parameters that each hold the one before twice",
    "run",
    { parameters: doubling((name) => [`=${name}`, `=${name}`]) },
    /^error: Parameter "p24": .* a value of over 10,000,000 elements\. Make it smaller, or make it in code\.\n$/,
  ],
];

test.concurrent.for(CASES)("%s", async ([name, command, contents, message], { expect }) => {
  const file = `${name}.json`;
  writeFileSync(join(folder, file), typeof contents === "string" ? contents : JSON.stringify(model(contents)));
  const { status, stderr } = await capped(command, file);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

test.concurrent("a billion cores", async ({ expect }) => {
  const files = { "cpu.ts": "export default (tt) => {\ntt.setNumberOfCPUs(1e9); };" };
  writeFileSync(
    join(folder, "cores.json"),
    JSON.stringify(model({ blocks: [block("cpu", "kernel", { init: "cpu.ts" })], files })),
  );
  expect((await capped("run", "cores.json")).stderr).toMatch(/^error: cpu, cpu\.ts:2.*The number of cores .*100,?000/);
});

test.concurrent("files that are too large are not read", async ({ expect }) => {
  // They are all holes, so they take no room.
  for (const file of ["huge.json", "huge.csv", "huge.slx"]) {
    writeFileSync(join(folder, file), "");
    truncateSync(join(folder, file), 3e9);
  }
  writeFileSync(
    join(folder, "table.json"),
    JSON.stringify(model({ blocks: [block("t", "table", { file: "huge.csv" })] })),
  );
  const outcomes = await Promise.all(["huge.json", "table.json", "huge.slx"].map((file) => capped("check", file)));
  expect(outcomes).toEqual([
    { status: 2, stderr: expect.stringMatching(/^error: huge\.json: It holds more than 536 MB/) },
    { status: 2, stderr: expect.stringMatching(/^error: t, huge\.csv: It holds more than 536 MB/) },
    { status: 2, stderr: expect.stringMatching(/^error: huge\.slx: It holds more than 64 MB/) },
  ]);
});

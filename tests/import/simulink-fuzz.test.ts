import fc from "fast-check";
import { strFromU8, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { readSimulink } from "../../src/import/simulink/read";
import { ModelError } from "../../src/model/problem";
import {
  block,
  LAYOUTS,
  line,
  matlabFunction,
  packParts,
  reference,
  simulinkFile,
  simulinkParts,
  subsystem,
} from "../support/simulink";

const numRuns = Number(process.env.FUZZ_RUNS ?? 100);
const check = (property) => fc.assert(property, { seed: 1, numRuns });
const NO_TIME_LIMIT = 0;

const parameters = { n: "1", mode: { value: "b", kind: "popup", choices: ["a", "b"] } };
const SKETCH = {
  parameters: { InitFcn: "k = 1;" },
  defaults: { Gain: { Gain: "1" } },
  blocks: [
    reference("truetime/TrueTime Kernel", "cpu", { sfun: "init", Ports: "[1, 2]", BlockRotation: 90 }),
    subsystem("a", { blocks: [matlabFunction("f", "y = u;")] }, { parameters }),
    subsystem("b", { blocks: [block("Gain", "g")] }, { parameters, form: "object" }),
  ],
  lines: [line("cpu", "a", ["b", "trigger"])],
  annotations: [{ Name: "<body><p>&#65;</p>", Interpreter: "rich", Position: "[1, 2]" }],
};

const MARKS = [
  ...'{}[]"\\\n#<>/&;|@(),:\0 ',
  "-1",
  "1e999",
  "&#x110000;",
  "System {",
  "<System/>",
  "__proto__",
  "😀",
  "\n__MWOPC_PART_BEGIN__ ",
];
const place = fc.noBias(fc.nat(1e6));
const edits = fc.array(fc.tuple(place, fc.nat(12), fc.oneof(fc.constantFrom("", ...MARKS), place)), {
  minLength: 1,
  maxLength: 4,
});

/** Each edit replaces a stretch by a mark, or by a stretch from elsewhere. */
function edited(original, changes) {
  return changes.reduce((text, [place, length, put]) => {
    const at = place % (text.length + 1);
    const piece = typeof put === "string" ? put : text.substr(put % (text.length + 1), 40);
    return text.slice(0, at) + piece + text.slice(at + length);
  }, original);
}

function expectReadOrRefused(bytes) {
  let root;
  try {
    ({ root } = readSimulink(bytes, "m"));
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    expect(error.problems[0].file).toMatch(/^m/);
    return;
  }
  expect(new Set(root.blocks.map(({ name }) => name)).size).toBe(root.blocks.length);
  for (const { from, to } of root.lines)
    expect(root.blocks.includes(from.block) && root.blocks.includes(to.block)).toBe(true);
}

test.each(["mdl text", "mdl package"])(
  "a damaged %s is read or refused",
  (layout) => {
    const text = strFromU8(simulinkFile(SKETCH, layout));
    check(fc.property(edits, (changes) => expectReadOrRefused(strToU8(edited(text, changes)))));
  },
  NO_TIME_LIMIT,
);

test.each(["new slx", "old slx"])(
  "a %s with a damaged part is read or refused",
  (layout) => {
    const parts = simulinkParts(SKETCH, layout);
    check(
      fc.property(fc.constantFrom(...Object.keys(parts)), edits, (path, changes) =>
        expectReadOrRefused(packParts({ ...parts, [path]: edited(parts[path], changes) })),
      ),
    );
  },
  NO_TIME_LIMIT,
);

test(
  "an archive with a wrong byte is read or refused",
  () => {
    const bytes = simulinkFile(SKETCH);
    check(fc.property(place, fc.nat(255), (at, byte) => expectReadOrRefused(bytes.with(at % bytes.length, byte))));
  },
  NO_TIME_LIMIT,
);

test(
  "any name and value come back as they were written",
  () => {
    const text = fc.string({
      unit: fc.constantFrom(...'an1 "\\{}[]#<>&;/é😀'),
      minLength: 1,
      maxLength: 60,
      size: "max",
    });
    check(
      fc.property(text, text, fc.constantFrom(...LAYOUTS), (name, Gain, layout) => {
        const [gain] = readSimulink(simulinkFile({ blocks: [block("Gain", name, { Gain })] }, layout), "m").root.blocks;
        expect([gain.name, gain.parameters.get("Gain")]).toEqual([name, Gain]);
      }),
    );
  },
  NO_TIME_LIMIT,
);

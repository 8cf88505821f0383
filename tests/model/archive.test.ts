import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readArchive, writeArchive } from "../../src/model/archive";
import { folderOfModel, mayBelong, modelFromFolder, portableName } from "../../src/model/folder";
import { LIMITS } from "../../src/model/limits";
import { ModelError } from "../../src/model/problem";

const MODEL = { format: "tickloom/1", name: "Lab", later: { kept: true } };
const CODE = "export const gain = 2;\r\n".repeat(5);
const LAB = { "model.tickloom.json": JSON.stringify(MODEL), "lib/gain.ts": CODE };
const WHOLE = { ...MODEL, files: { "lib/gain.ts": CODE } };

const zip = (files, options = {}) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), options);
const opened = (bytes) => modelFromFolder(readArchive(bytes, "lab.zip", mayBelong), "lab.zip");
const renamed = (rename) => Object.fromEntries(Object.entries(LAB).map(([name, text]) => [rename(name), text]));

/** Overwrites the unpacked size that the directory states for the first entry. */
function withStatedSize(bytes, size) {
  const buffer = Buffer.from(bytes);
  buffer.writeUInt32LE(size, buffer.indexOf("PK\x01\x02") + 24);
  return buffer;
}

test.each([
  ["plain", LAB],
  ["in a folder", { "Lab 1/": "", ...renamed((name) => `Lab 1/${name}`) }],
  ["with backslashes", renamed((name) => `lab/${name}`.replaceAll("/", "\\"))],
  [
    "among clutter",
    { ...LAB, "__MACOSX/._model.tickloom.json": "\0", "._a.ts": "\0", "node_modules/a.js": "", "report.pdf": "%PDF" },
  ],
])("an archive opens %s", (_, files) => {
  expect(opened(zip(files))).toEqual(WHOLE);
});

test.each([
  [{ ...LAB, "../a.ts": "" }, /^lab.zip: The path "..\/a.ts" leads out/],
  [{ ...LAB, "a/../../a.pdf": "" }, /leads out/],
  [{ ...LAB, "/a.ts": "" }, /leads out/],
  [{ ...LAB, "C:\\a.ts": "" }, /leads out/],
  [{ ...LAB, "./lib/gain.ts": "" }, /"lib\/gain.ts" is in the archive twice/],
  [{ "a.ts": "", "package.json": "{}" }, /no model among/],
  [{ ...renamed((name) => `a/${name}`), ...renamed((name) => `b/${name}`) }, /several models/],
  [{ "lab/model.tickloom.json": '{ "format": "tickloom/2" }' }, /^lab\/model.tickloom.json: .*newer/],
])("archive %# is refused", (files, message) => {
  expect(() => opened(zip(files))).toThrow(message);
});

test("limits hold, whatever size an archive states", () => {
  const large = zip({ "a.csv": "0".repeat(100_000), ...LAB });
  expect(() => opened(withStatedSize(large, 65e6))).toThrow(/more than 64 MB/);
  expect(() => opened(withStatedSize(large, 10))).toThrow(/damaged/);
  const many = Object.fromEntries(Array.from({ length: LIMITS.files + 1 }, (_, index) => [`${index}.ts`, ""]));
  expect(() => opened(zip(many, { level: 0 }))).toThrow(/more than 5000 files/);
});

test.each([0, 6])("at level %i, no cut and no flipped bit gives a different model", (level) => {
  const bytes = zip(LAB, { level });
  for (let at = 0; at < bytes.length; at++) {
    expect(() => opened(bytes.subarray(0, at))).toThrow(/damaged or cut off/);
    let outcome;
    try {
      outcome = opened(bytes.with(at, bytes[at] ^ (1 << (at % 8))));
    } catch (error) {
      outcome = error;
    }
    if (!(outcome instanceof ModelError)) expect(outcome, `byte ${at}`).toEqual(WHOLE);
  }
});

test("code is saved beside the model, where another program finds it", () => {
  const files = unzipSync(writeArchive(folderOfModel(WHOLE)));
  expect(Buffer.from(files["lib/gain.ts"]).toString()).toBe(CODE);
  expect(JSON.parse(Buffer.from(files["model.tickloom.json"]).toString())).toEqual(MODEL);
});

test("any files come back from an archive as they were, and pack to the same bytes", () => {
  const awkward = ["a.ts", "A.ts", "a.ts/b.ts", "../up.ts", "model.tickloom.json", "b.tickloom.json", "å.csv", "n.md"];
  const name = fc.oneof(fc.constantFrom(...awkward), fc.string());
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\uFEFFa", "a\0", '"type": "kernel"'));
  fc.assert(
    fc.property(fc.dictionary(name, text, { minKeys: 1, noNullPrototype: true }), (files) => {
      const bytes = writeArchive(folderOfModel({ ...MODEL, files }));
      expect(opened(bytes)).toEqual({ ...MODEL, files });
      expect(writeArchive(folderOfModel({ ...MODEL, files }))).toEqual(bytes);
    }),
    { seed: 8 },
  );
});

test("a model's name becomes one that a file can have", () => {
  expect(["PI/PID: 1", "..", "", "Årzén 1.5"].map(portableName)).toEqual(["PI_PID_ 1", "model", "model", "Årzén 1.5"]);
});

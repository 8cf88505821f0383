import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveFileName } from "../../src/model/file-names";
import { decodeText, parseModel } from "../../src/model/read";
import { writeModel } from "../../src/model/write";

const START = '{\n  "format": "tickloom/1",\n';

test.each([
  ["", /^m.json: The file is empty/],
  [`${START}  "blocks": [],\n}`, /^m.json:4:1: .*comma is one too many/],
  [`${START}  "name": "a"\n  "blocks": []\n}`, /^m.json:4:3: .*a comma is missing/],
  [`${START}  "blocks": [{ "id": "a`, /^m.json:3:\d+: .*ends too early/],
  [`${START}  // why\n  "blocks": []\n}`, /^m.json:3:3: .*no comments/],
  ['{ "format": "tickloom/2" }', /newer than this Tickloom/],
  ["[1, 2]", /not a Tickloom model/],
  [`${START}  "settings": { "stopTime": -1 }\n}`, /^m.json:3:29: "settings.stopTime" is -1. It must be 0 or more/],
  [
    `${START}  "blocks": [{ "id": "s", "type": "subsystem", "blocks": [\n{ "id": "k" }] }]\n}`,
    /^s\/k, m.json:4:1: "type" is missing/,
  ],
  [`${START}  "blocks": [null], "wires": [["a", "b"]]\n}`, /"wires\[0\]" is \["a", "b"\][^]*"blocks\[0\]" is null/],
  ["[".repeat(100_000), /nested too deeply/],
])("%j is refused with its place", (text, message) => {
  expect(() => parseModel(text, "m.json")).toThrow(message);
});

test.each([
  ["UTF-8 with a mark", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16 LE with a mark", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16 BE without one", (text) => Buffer.from(text, "utf16le").swap16()],
  ["Windows-1252 with CR LF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"), "latin1")],
])("a file in %s reads the same", (_, encode) => {
  expect(parseModel(decodeText(encode(`${START}  "name": "Årzén"\n}`)), "m.json").name).toBe("Årzén");
});

test("writing and reading give the same model, unknown fields included", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.string(), (value, id) => {
      const model = JSON.parse(
        JSON.stringify({
          format: "tickloom/1",
          later: value,
          blocks: [{ id: `${id}!`, type: "x", params: { value } }],
        }),
      );
      expect(parseModel(writeModel(model), "m.json")).toEqual(model);
    }),
    { seed: 5 },
  );
});

test.each([
  ["./a/../b.ts", "", "b.ts"],
  ["../c.ts", "lib/b.ts", "c.ts"],
  ["lib\\c.ts", "", "lib/c.ts"],
  ["../c.ts", "", undefined],
  ["a/../../c.ts", "", undefined],
  ["/etc/c.ts", "", undefined],
  ["C:\\c.ts", "", undefined],
])("the file %s, named from %j, is %s", (name, importer, resolved) => {
  expect(resolveFileName(name, importer)).toBe(resolved);
});

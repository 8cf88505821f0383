import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fragmentOf, modelFromFragment } from "../../src/ide/files/link";
import { MOST_VERSIONS, thinned } from "../../src/ide/files/thinning";

const MODEL = { format: "tickloom/1", name: "Årzén 😀", later: [1], files: { "a.ts": "// <b>\r\n" } };
const linkOf = (text) => `#model=1.${gzipSync(text).toString("base64url")}`;
const LINK = linkOf(JSON.stringify(MODEL));

test("a link of version 1 is the model's JSON, gzipped, in base64url", async () => {
  expect(await modelFromFragment(LINK)).toEqual(MODEL);
  const [, payload] = /^#model=1\.([\w-]+)$/.exec(await fragmentOf(MODEL));
  expect(JSON.parse(gunzipSync(Buffer.from(payload, "base64url")).toString())).toEqual(MODEL);
});

test("a link survives a line break and the end of a sentence", async () => {
  expect(await modelFromFragment(`${LINK.slice(0, 40)}%0D%0A${LINK.slice(40)}).`)).toEqual(MODEL);
});

test("a link that is cut off, altered, too large or newer is refused", async () => {
  for (let end = "#model=".length; end < LINK.length; end++)
    await expect(modelFromFragment(LINK.slice(0, end))).rejects.toThrow(/damaged, or was cut off/);
  const altered = LINK.slice(0, 50) + (LINK[50] === "A" ? "B" : "A") + LINK.slice(51);
  await expect(modelFromFragment(altered)).rejects.toThrow(/damaged/);
  await expect(modelFromFragment(linkOf(Buffer.alloc(65e6)))).rejects.toThrow(/more than 64 MB/);
  await expect(modelFromFragment("#model=2.abc")).rejects.toThrow(/newer Tickloom/);
  await expect(modelFromFragment(linkOf('{"format":"tickloom/2"}'))).rejects.toThrow(/newer than this/);
});

test("versions are bounded, and the first and the last five stay", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(), { minLength: 1, maxLength: 300, size: "max" }), fc.nat(), (times, now) => {
      times.sort((a, b) => a - b);
      const kept = thinned(times, now);
      expect(kept.length).toBeLessThanOrEqual(MOST_VERSIONS);
      expect([kept[0], ...kept.slice(-5)]).toEqual([times[0], ...times.slice(-5)]);
    }),
    { seed: 8 },
  );
});

test("after a week with a version each minute, there is one within a factor of two of any age", () => {
  const [minute, week] = [60_000, 7 * 24 * 60];
  let kept = [];
  for (let now = 0; now < week; now++) kept = thinned([...kept, now * minute], now * minute);
  const ages = kept.map((time) => week - time / minute);
  for (let age = 1; age < week; age *= 2) expect(ages.some((other) => other >= age && other <= 2 * age)).toBe(true);
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadModel } from "../../src/cli/load-model";
import { folderReader } from "../../src/cli/model-folder";
import { ModelError } from "../../src/model/problem";
import { simulate } from "../support/simulate";
import { expectMentions, expectResults } from "./compare";

const CASES = join(import.meta.dirname, "cases");
const EXIT_STATUS = { finished: 0, failed: 1, invalid: 2 };
const UNDERSTOOD = ["schedule", "logs", "signals", "console", "statistics", "error", "model", "tolerance"];

async function runCase(folder, file, engine) {
  try {
    const loaded = await loadModel(join(folder, file));
    return simulate(loaded.model, { engine, readFile: folderReader(loaded.folder) });
  } catch (error) {
    if (error instanceof ModelError) return { status: "invalid", message: error.message.replaceAll(folder, "") };
    throw error;
  }
}

describe.each(readdirSync(CASES))("%s", (group) => {
  describe.each(readdirSync(join(CASES, group)))("%s", (name) => {
    test.each(["flat", "hierarchical"])("on the %s engine", async (engine) => {
      const folder = join(CASES, group, name);
      const expected = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
      expect(Object.keys(expected).filter((key) => !UNDERSTOOD.includes(key))).toEqual([]);
      const results = await runCase(folder, expected.model ?? "model.tickloom.json", engine);
      expect([expected.error?.status ?? 0].flat(), results.message).toContain(EXIT_STATUS[results.status]);
      if (expected.error) expectMentions(results.message, expected.error.mentions);
      else expectResults(results, expected);
    });
  });
});

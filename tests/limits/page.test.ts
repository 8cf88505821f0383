import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MOST_PROBLEMS } from "../../src/compile/findings";
import { MOST_DRAWN } from "../../src/ide/diagram/scene";
import { LONGEST_SHOWN_LINE } from "../../src/ide/output/shortening";
import { AROUND_A_DIAGRAM, LIMITS } from "../../src/model/limits";
import { DEEPEST_JSON } from "../../src/model/read";
import { MOST_CORES } from "../../src/sim/kernel/primitives/setup";
import { DEFAULT_RECORD_LIMITS, MOST_NAMES } from "../../src/sim/ports/budget";

test("the manual states the limits that the code has", () => {
  const rows = readFileSync("docs/limits.md", "utf8").matchAll(/^\| (.+?) +\| ([\d,]+) +\|$/gm);
  expect(Array.from(rows, ([, what, limit]) => [what, Number(limit.replaceAll(",", ""))])).toEqual(
    Object.entries({
      "model in the IDE": LIMITS.megabytes,
      "Files in a model's": LIMITS.files,
      "on the command line": LIMITS.megabytesOnDisk,
      ".slx": LIMITS.megabytes,
      "MB of the zip": AROUND_A_DIAGRAM.megabytes,
      "Files in a Simulink project": AROUND_A_DIAGRAM.files,
      JSON: DEEPEST_JSON,
      "share link": LIMITS.linkLength,
      Blocks: LIMITS.blocks,
      Wires: LIMITS.wires,
      Ports: LIMITS.allPorts,
      Subsystems: LIMITS.nesting,
      "Inputs or outputs": LIMITS.ports,
      Nodes: LIMITS.nodes,
      Cores: MOST_CORES,
      "vector signal": LIMITS.width,
      "all signals": LIMITS.allElements,
      Unknowns: LIMITS.loopUnknowns,
      draws: MOST_DRAWN,
      Problems: MOST_PROBLEMS,
      "in an expression": LIMITS.tokens,
      Brackets: LIMITS.valueDepth,
      zeros: LIMITS.listLength,
      "in a result": LIMITS.valueSize,
      designs: LIMITS.designSide,
      record: DEFAULT_RECORD_LIMITS.bytes / 2 ** 20,
      "Console lines": DEFAULT_RECORD_LIMITS.consoleLines,
      "a console line": LONGEST_SHOWN_LINE,
      Logs: MOST_NAMES,
      sweep: LIMITS.runs,
    }).map(([words, limit]) => [expect.stringContaining(words), limit]),
  );
});

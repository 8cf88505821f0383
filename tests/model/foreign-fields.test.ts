import { expect, test } from "vitest";
import { parseModel } from "../../src/model/read";
import { writeModel } from "../../src/model/write";
import { validate } from "../../src/run/validate";

test.each([
  ["metrics", ["cost", "jitter"]],
  ["metrics", { cost: 1.5 }],
  ["experiments", "see the lab's notebook"],
])("a file that uses %s for its own ends, as %j, opens and keeps it", (field, value) => {
  const model = parseModel(JSON.stringify({ format: "tickloom/1", [field]: value, blocks: [] }), "old.tickloom.json");
  expect(JSON.parse(writeModel(model))[`${field} (not used)`]).toEqual(value);
  expect(validate(model).findings.problems).toMatchObject([
    { severity: "warning", cause: expect.stringContaining(`"${field}"`) },
  ]);
});

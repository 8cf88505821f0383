import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as z from "zod";
import { modelJsonSchema } from "../../src/model/json-schema";

test("the published schema is current", async () => {
  await expect(`${JSON.stringify(modelJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../../public/tickloom-1.schema.json",
  );
});

test("it takes a model, with unknown fields too, and refuses a faulty block in a subsystem", () => {
  const schema = z.fromJSONSchema(modelJsonSchema());
  const tunnel = JSON.parse(readFileSync("public/examples/tunnel/model.tickloom.json", "utf8"));
  expect(schema.safeParse({ ...tunnel, later: 1 }).success).toBe(true);
  const blocks = [{ id: "s", type: "subsystem", blocks: [{ id: "typeless" }] }];
  expect(schema.safeParse({ ...tunnel, blocks }).success).toBe(false);
});

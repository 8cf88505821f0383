import { createHash } from "node:crypto";
import type { ModelDocument } from "../../model/document";
import { essenceOf } from "../../run/sweep/model-essence";

export function hashOfModel(model: ModelDocument): string {
  return createHash("sha256")
    .update(JSON.stringify(essenceOf(model)))
    .digest("hex");
}

import * as z from "zod/mini";
import { FORMAT } from "./document";
import { modelSchema } from "./schema";

/** The shape of a model file, for editors and other tools. It is published as tickloom-1.schema.json. */
export function modelJsonSchema(): object {
  return { title: `Tickloom model (${FORMAT})`, ...z.toJSONSchema(modelSchema, { target: "draft-7" }) };
}

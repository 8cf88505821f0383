import type { Netlist, Part } from "../../compile/netlist";
import type { ModelDocument } from "../../model/document";
import { isError, ModelError } from "../../model/problem";
import { validate } from "../../run/validate";

/** A block by its type and the numbers in its params. Names and paths may change; these must not. */
function describe({ definition, params }: Part): string {
  const numbers = Object.values(params).flatMap((value) => [value].flat(2).filter((item) => typeof item === "number"));
  return `${definition.type} ${numbers.join()}`;
}

function valuesOf({ parts }: Netlist): string {
  const blocks = parts.filter(({ definition: { type } }) => type !== "inport" && type !== "outport");
  return blocks.map(describe).sort().join("\n");
}

function placesOf({ networks }: Netlist): string {
  const places = networks.flatMap(({ number, positions }) =>
    [...positions].map(([node, part]) => `${number} ${node} ${describe(part)}`),
  );
  return places.sort().join("\n");
}

/** Some blocks mean something by the subsystem that they are in. Throws if moving a border has changed that. */
export function requireSameMeaning(model: ModelDocument, edited: ModelDocument): void {
  // A draw follows the block's path, and means the same in any subsystem.
  const [before, after] = [model, edited].map((one) => validate(one, undefined, { seed: "none" }));
  const [old, errors] = [before, after].map(({ findings }) => findings.problems.filter(isError));
  if (errors.length > old.length) {
    const { path, cause } = errors.find((error) => !old.some(({ cause }) => cause === error.cause)) ?? errors[0];
    throw new ModelError({
      cause: `It would break "${path.at(-1) ?? "the model"}". ${cause}`,
      cure: "Keep blocks that name each other in the same subsystem.",
    });
  }
  if (old.length > 0) return;
  if (placesOf(before.netlist) !== placesOf(after.netlist)) {
    throw new ModelError({
      cause: "A position or body block would place other nodes than it does now.",
      cure: "Keep it in one subsystem with just the blocks that it places.",
    });
  }
  if (valuesOf(before.netlist) !== valuesOf(after.netlist)) {
    throw new ModelError({
      cause: "A parameter would be taken for another of the same name.",
      cure: "Rename the subsystem's parameters first.",
    });
  }
}

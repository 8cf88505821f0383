import type { Mask, MaskParameter, Parameters } from "./diagram";
import { childOf, childrenOf, findAll, type Section, valueOf } from "./section";

function kindOf(type: string): MaskParameter["kind"] {
  if (type === "checkbox") return type;
  return type === "popup" || type === "radiobutton" ? "popup" : "edit";
}

/** `edit,popup(CSMA/CD (Ethernet)|a, b),checkbox` has three. */
function splitStyles(styles: string): string[] {
  const split = [""];
  let depth = 0;
  for (const [piece] of styles.matchAll(/\\?[^]/g)) {
    if (piece === "," && depth <= 0) split.push("");
    else split[split.length - 1] += piece.length > 1 && ",()".includes(piece[1]) ? piece[1] : piece;
    if (piece === "(") depth++;
    if (piece === ")") depth--;
  }
  return split;
}

const splitAtBars = (list: string) => list.split(/(?<!\\)\|/).map((item) => item.replaceAll("\\|", "|"));

function maskOfStrings(values: Parameters): Mask | undefined {
  if (!["MaskVariables", "MaskInitialization", "MaskType"].some((key) => values.has(key))) return undefined;
  const entered = splitAtBars(values.get("MaskValueString") ?? "");
  const styles = splitStyles(values.get("MaskStyleString") ?? "");
  const variables = (values.get("MaskVariables") ?? "").matchAll(/\b(\w+)\s*=\s*([@&])(\d+)/g);
  const parameters = [...variables].map(([, name, sign, position]): MaskParameter => {
    const index = Number(position) - 1;
    const [, type = "edit", choices] = /^\s*(\w+)(?:\(([^]*)\))?/.exec(styles[index] ?? "") ?? [];
    return {
      name,
      value: entered[index] ?? "",
      kind: kindOf(type),
      isEvaluated: sign === "@",
      choices: kindOf(type) === "popup" && choices ? splitAtBars(choices) : [],
    };
  });
  return { parameters, initialization: values.get("MaskInitialization") ?? "" };
}

function parameterOf(section: Section): MaskParameter {
  const kind = kindOf(valueOf(section, "Type") ?? "edit");
  const options = section.children.find((child) => (child.values.get("PropName") ?? child.kind) === "TypeOptions");
  const choices = findAll(options, (each) => each.kind === "Option" || each.kind === "Cell");
  return {
    name: valueOf(section, "Name") ?? "",
    value: valueOf(section, "Value") ?? "",
    kind,
    isEvaluated: valueOf(section, "Evaluate") !== "off",
    choices: kind === "popup" ? choices.map(({ text }) => text) : [],
  };
}

/** One parameter stands alone, and several in an array. */
function parameterObjects(mask: Section): Section[] {
  return mask.children
    .filter(({ values }) => values.get("PropName") === "Parameters" || !values.has("PropName"))
    .flatMap((child) => (child.kind === "Array" ? child.children : [child]))
    .filter((child) => child.values.has("Name"));
}

export function maskOf(block: Section): Mask | undefined {
  const element = childOf(block, "Mask");
  const mask = element ?? block.children.find(({ values }) => values.get("PropName") === "MaskObject");
  if (!mask) return maskOfStrings(block.values);
  const parameters = element ? childrenOf(element, "MaskParameter") : parameterObjects(mask);
  return {
    parameters: parameters.map(parameterOf).filter(({ name }) => name !== ""),
    initialization: valueOf(mask, "Initialization") ?? "",
  };
}

import { defineBlock } from "../define";
import { signalFormula } from "../formula-param";
import { namedInputs, requireSignalNames, termsOfFormula, tryFormula } from "../formula-terms";
import { names } from "../params";
import { COMPUTED_OUT } from "../ports";

export default defineBlock({
  type: "formula",
  title: "Formula",
  category: "Arithmetic",
  keywords: ["fcn", "expression", "equation", "function", "math"],
  icon: "M11 4C8 3 7 5 7 8V20M4 10H11M14 11L21 19M21 11L14 19",
  help: "Computes a formula of its named inputs, the time t and the parameters. A list of formulas, [a, b], gives a vector. Its corners and jumps are located.",
  params: {
    inputs: names({
      label: "Inputs",
      help: "The names of its input ports. u[2] is an element of a vector.",
      default: ["u"],
    }),
    formula: signalFormula({ label: "Formula", help: "Such as k * sin(u), or u > 0 ? u : 0.", suggested: "u^2" }),
  },
  ports: ({ inputs }) => ({ inputs: inputs.map((name) => ({ name, kind: "signal" })), outputs: COMPUTED_OUT }),
  follows: () => ["formula"],
  face: ({ formula }) => ({ kind: "named", text: formula.text }),
  check: ({ inputs }) => requireSignalNames("inputs", inputs),
  widths({ inputs, formula }, widths) {
    const width = tryFormula(
      formula,
      inputs.map((name, port) => [name, widths[port]]),
    );
    return [typeof width === "number" ? Math.max(width, 1) : 1];
  },
  checkWidths({ inputs, formula }, widths) {
    const result = tryFormula(
      formula,
      inputs.map((name, port) => [name, widths[port]]),
    );
    if (result === 0) return { param: "formula", cause: "The formula is an empty list.", cure: "Give it an element." };
    return typeof result === "number" ? undefined : { param: "formula", ...result };
  },
  compute: ({ inputs, formula }, builder) => [termsOfFormula(formula, new Map(namedInputs(inputs, builder)), builder)],
});

// The Fcn block. Its language is close to C, and so to Tickloom's formulas, whose corners are located.
import { parseExpression } from "../../model/expression/parse";
import { own } from "../../model/document";
import { ModelError } from "../../model/problem";
import type { Reading } from "./mapping";
import { composite, type Plain, source } from "./simulink-reading";

// prettier-ignore
const SAME = [
  "abs", "acos", "asin", "atan", "atan2", "ceil", "cos", "cosh", "exp", "floor", "hypot", "ln", "log", "log10",
  "pow", "rem", "sin", "sinh", "sqrt", "tan", "tanh",
];
const FUNCTIONS: Record<string, string> = {
  ...Object.fromEntries(SAME.map((name) => [name, name])),
  fabs: "abs",
  power: "pow",
  sgn: "sign",
};

/** A number, a call's name, or a name with its fields and a plain index. */
const TOKEN = new RegExp(
  String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\b(${Object.keys(FUNCTIONS).join("|")})(?=\s*\()` +
    String.raw`|([A-Za-z][\w.]*)(?:\s*[([]([^()[\]]*)[)\]])?`,
  "g",
);
/** What a formula or the subsystem around it already means something by. */
const RESERVED = /^(t|in1|out1|formula)$/;

export function fcn(reading: Reading): Plain {
  const expression = reading.text("Expr", "sin(u[1])").trim().replace(/;$/, "");
  const refuse = (why: string) =>
    reading.refuse(`Its expression "${expression}" cannot be converted: ${why}`, "Rewrite it in a formula block.");
  /** By their MATLAB expressions, the inputs that stand for the workspace's values. */
  const constants = new Map<string, string>();
  function translated(token: string, called?: string, name?: string, index?: string): string {
    if (name === undefined) return own(FUNCTIONS, called ?? "") ?? token;
    if (/\bu\b/.test(index ?? "")) return refuse(`an index, or the argument of "${name}", depends on the input.`);
    if (name === "u") return `u[${reading.numbers(index ?? "1").join()}]`;
    if (name === "pi" && !reading.isVariable(name)) return name;
    const value = index === undefined ? name : `${name}(${index})`;
    let id = constants.get(value) ?? value.replace(/\W+/g, "_").replace(/_$/, "");
    while (!constants.has(value) && (RESERVED.test(id) || [...constants.values()].includes(id))) id += "_";
    constants.set(value, id);
    return id;
  }
  const formula = expression.replace(TOKEN, translated).replaceAll("~", "!");
  if (/\^[-+\s]*([\w.[\]]+|\w*\([^()]*\))\s*\^/.test(formula)) refuse("a power of a power needs parentheses.");
  try {
    parseExpression(formula);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    refuse(error.problems[0].cause);
  }
  const inputs = ["u", ...constants.values()];
  const block = { ...source("formula", { inputs, formula }), inputs };
  if (constants.size === 0) return block;
  const parts = [...constants].map(
    ([value, id]) => [id, [source("constant", { value: reading.expression(value, "number") })]] as const,
  );
  return composite(1, { ...Object.fromEntries(parts), formula: [block, "in1", ...constants.values()] }, "formula");
}

import { expect } from "vitest";
import { block, model, simulate } from "../../support/simulate";

/** A model whose block "net" is built by this code, which starts on line 2. `after` and `before` are other blocks. */
export function netModel(code: string, { before = [], after = [], outputs = [], arg = 0, files = {}, ...rest } = {}) {
  return model({
    stopTime: 10,
    blocks: [...before, block("net", "net", { code: "net.ts", outputs, arg }), ...after],
    files: { "net.ts": `import { petriNet } from "tickloom"; export default function (net) {\n${code}\n}`, ...files },
    ...rest,
  });
}

/** Runs it on both engines, which must agree. */
export function tryNet(...args: Parameters<typeof netModel>) {
  const results = simulate(netModel(...args));
  const other = simulate(netModel(...args), { engine: "hierarchical" });
  expect([other, other.message]).toEqual([results, results.message]);
  return results;
}

export function runNet(...args: Parameters<typeof netModel>) {
  const results = tryNet(...args);
  expect(results.status, results.message).toBe("finished");
  return results;
}

/** Code for a process without conditions. */
export const process = (name: string, body: string) => `net.process("${name}", { *body() { ${body} } });`;

/** Code for a process that logs its name each time the condition turns true. */
export const onRise = (name: string, condition: string) =>
  `net.process("${name}", { start: ${condition}, *body() { net.log("rose", "${name}"); } });`;

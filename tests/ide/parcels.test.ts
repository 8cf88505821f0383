import { expect, test } from "vitest";
import { packed, unpacking } from "../../src/ide/run/parcels";

test("a large model goes in parcels, and arrives whole and in order", () => {
  const list = (length) => Array.from({ length }, (_, id) => id);
  const large = { kind: "start", model: { name: "large", blocks: list(5001), wires: list(12_000) }, speed: 1 };
  const commands = [large, { kind: "start", model: { blocks: list(3) } }, { kind: "stop" }];
  const messages = commands.flatMap((command) => [...packed(command)]);
  const received = [];
  const take = unpacking((command) => received.push(command));
  for (const message of messages) take(structuredClone(message));
  expect(messages).toHaveLength(3 + commands.length);
  expect(JSON.stringify(received)).toBe(JSON.stringify(commands));
});

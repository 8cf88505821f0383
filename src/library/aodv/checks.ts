import type { Kernel } from "../../sim/kernel/api";
import type { AodvOptions } from "./api";

const CALLBACKS = ["transmitPower", "onFrame", "onHello", "onLinkBreak", "onRequest", "onHelloPeriod"] as const;
const FIELDS = ["node", "network", "relays", "showRoutesTo", ...CALLBACKS];

const shown = (value: unknown) => (typeof value === "string" ? `"${value}"` : String(value));

export function checkNumbered(value: number, what: string): void {
  if (Number.isInteger(value) && value >= 1) return;
  throw new RangeError(`${what} is ${shown(value)}, but must be a whole number, 1 or more.`);
}

export function checkRelays(value: boolean): void {
  if (typeof value !== "boolean") throw new TypeError(`AODV's "relays" is ${shown(value)}, but must be true or false.`);
}

export function checkMessage(node: number, destination: number, bits: number): void {
  checkNumbered(destination, "The destination of an AODV message");
  if (destination === node) {
    throw new RangeError(
      `Node ${node} sends an AODV message to itself. Use a mailbox between the tasks of one kernel.`,
    );
  }
  if (!(Number.isFinite(bits) && bits >= 0)) {
    throw new RangeError(`The length of an AODV message is ${shown(bits)}, but must be a number of bits, 0 or more.`);
  }
}

export function checkSetup(tt: Kernel, options: AodvOptions): void {
  if (typeof tt?.createTask !== "function" || typeof options !== "object" || options === null) {
    throw new TypeError("aodv needs the kernel and its options, as in aodv(tt, { node: 1 }).");
  }
  const stray = Object.keys(options).find((key) => !FIELDS.includes(key));
  if (stray !== undefined) throw new TypeError(`aodv is given "${stray}", but takes only ${FIELDS.join(", ")}.`);

  const { node, network = 1, relays = true, showRoutesTo = [] } = options;
  checkNumbered(node, `AODV's "node"`);
  checkNumbered(network, `AODV's "network"`);
  checkRelays(relays);
  if (!(showRoutesTo instanceof Array)) {
    throw new TypeError(`AODV's "showRoutesTo" is ${shown(showRoutesTo)}, but must be a list of nodes, such as [1].`);
  }
  for (const destination of showRoutesTo) checkNumbered(destination, `A node in AODV's "showRoutesTo"`);
  const misfit = CALLBACKS.find((name) => options[name] !== undefined && typeof options[name] !== "function");
  if (misfit) throw new TypeError(`AODV's "${misfit}" must be a function.`);
}

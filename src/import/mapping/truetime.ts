// TrueTime's own blocks, and how to know one.
import type { SimulinkBlock } from "../simulink/diagram";
import type { Mapping, MappingTable } from "./mapping";
import { battery, kernel } from "./truetime-kernel";
import { network, networkCodeMachine, ultrasound, wireless } from "./truetime-networks";
import { receive, send } from "./truetime-stations";

const BY_NAME: MappingTable = {
  "TrueTime Kernel": kernel,
  "TrueTime Network": network,
  "TrueTime Wireless Network": wireless,
  "TrueTime Ultrasound Network": ultrasound,
  "TrueTime Battery": battery,
  "TrueTime Send": send,
  "TrueTime Receive": receive,
};

/** A block whose link to the library is broken still has the mask. The first whose names it has all is the one. */
const BY_MASK: readonly [names: readonly string[], mapping: Mapping][] = [
  [["sfun", "args"], kernel],
  [["nwnbr", "nnodes", "transpower"], wireless],
  [["nwnbr", "nnodes", "speedofsound"], ultrasound],
  [["nwnbr", "nnodes", "nwtype"], network],
  [["nwnbr", "sender", "recsource"], send],
  [["nwnbr", "sender", "indim"], send],
  [["nwnbr", "receiver", "outdim"], receive],
];

/** The library has had names such as `truetime_R12`. */
function fromLibrary(source = ""): Mapping | undefined {
  if (/^(truetime[^/]*\/)?NCM\//i.test(source)) return networkCodeMachine;
  const name = /^truetime.*\/([^/]*)$/i.exec(source)?.[1].replace(/\s+/g, " ").trim();
  return name !== undefined && Object.hasOwn(BY_NAME, name) ? BY_NAME[name] : undefined;
}

/** Many a mask could have "energy" for its one parameter, so the ports must be a battery's too. */
function isBattery({ system }: SimulinkBlock, names: readonly string[]): boolean {
  const hasOne = (port: string) => !system || system.blocks.filter(({ type }) => type === port).length === 1;
  return names.length === 1 && names[0] === "energy" && hasOne("Inport") && hasOne("Outport");
}

function fromMask(block: SimulinkBlock): Mapping | undefined {
  const names = block.mask?.parameters.map(({ name }) => name) ?? [];
  if (names.length === 0) return undefined;
  const ancestor = fromLibrary(block.parameters.get("AncestorBlock"));
  // An author's own mask may hand the same names down to one of TrueTime's blocks.
  if (!ancestor && block.system?.blocks.some(({ source }) => fromLibrary(source))) return undefined;
  const found = BY_MASK.find(([wanted]) => wanted.every((name) => names.includes(name)));
  return found?.[1] ?? (isBattery(block, names) ? battery : ancestor);
}

export function trueTimeMapping(block: SimulinkBlock): Mapping | undefined {
  return fromLibrary(block.source) ?? fromMask(block);
}

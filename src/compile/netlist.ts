import type { BlockDefinition, Companion, InputPort, Membership, OutputPort, Ports } from "../blocks/define";
import type { State, Term } from "../blocks/terms";
import type { ParameterScope } from "../model/parameters";
import type { NetworkKind } from "../sim/ports/messages";
import type { ParamValues } from "./read-params";
import type { TunableEquations } from "./tunable-equations";

export interface Place {
  /** Ids from the top, with the numbers of copies. */
  readonly path: readonly string[];
  /** The same as the document has them. */
  readonly address: readonly string[];
}

/** One use of a block that is no subsystem. An inport and an outport each get the port on the border's far side, too. */
export interface Part extends Place {
  readonly kind: "part";
  readonly level: Level;
  readonly definition: BlockDefinition;
  readonly params: ParamValues;
  /** False if its params are stand-ins, so that nothing more should be concluded from them. */
  readonly isSound: boolean;
  /** The params that only a run can evaluate, if the others are sound. */
  readonly unknown: readonly string[];
  readonly scope: ParameterScope;
  /** Whether tuning can change its params, and whether it then takes any of them. */
  readonly isTunable: boolean;
  readonly followsTuning: boolean;
  /** Only if it follows tuning. */
  equations?: TunableEquations;
  readonly ports: Ports;
  inputs: readonly Input[];
  outputs: readonly Output[];
  /** For an inport or an outport: its place among the level's inputs or outputs. */
  borderIndex: number;
  states: readonly State[];
  /** The outputs of its companions, which no wire can reach. */
  companions: readonly Output[];
}

/** The model, or one use of a subsystem. */
export interface Level extends Place {
  readonly kind: "level";
  readonly parent: Level | undefined;
  /** In SELECT order. */
  readonly members: (Part | Level)[];
  /** The two ends of each connection, in the order of the wires. */
  readonly connections: { from: Output[]; to: Input[] };
  readonly inputs: Input[];
  readonly outputs: Output[];
  /** By number: its private networks, and at the top all others too. */
  networks?: Map<number, Network>;
}

export interface Input extends InputPort {
  readonly part: Part;
  readonly index: number;
  /** One for each wire, but a wire from numbered copies has one for each copy. */
  sources: readonly Output[];
  wireCount: number;
  /** Whether a wire to it could not be followed, so that its width is unknown. */
  isInDoubt: boolean;
  /** What it leads to: itself, or, at a border, the inputs beyond. */
  leadsToEvent: boolean;
  leadsToSignal: Input | undefined;
}

export interface Output extends OutputPort {
  readonly part: Part;
  readonly index: number;
  targets: readonly Input[];
  /** Whether it is an event output, or a border with one behind it. */
  carriesEvents: boolean;
  /** 0 at a border with nothing behind it, and NaN if unknown. */
  width: number;
  /** Made when first needed: most event outputs are never read as signals. */
  terms: Term[] | undefined;
  readonly companion?: Companion;
}

/** A block on one node. */
export interface Station extends Membership {
  readonly part: Part;
  /** Its place among the block's memberships. */
  readonly link: number;
}

export interface Network {
  readonly part: Part;
  readonly number: number;
  readonly nodes: number;
  readonly kind: NetworkKind;
  /** By node, in the order of the file. */
  readonly stations: Map<number, Station[]>;
  /** By node: its `position` block. */
  readonly positions: Map<number, Part>;
}

/** A model with its subsystems and copies written out, and its wires joined to ports. */
export interface Netlist {
  readonly top: Level;
  /** The model's own parameters. */
  readonly scope: ParameterScope;
  /** In the order of the file. */
  readonly parts: readonly Part[];
  readonly networks: Network[];
  /** The scripts of the model and of its subsystems. */
  readonly scripts: readonly { level: Level; file: string }[];
  /** Whether it lacks values that only a run can give. Its signals are then not built. */
  readonly hasUnknowns: boolean;
}

/** What the lists of parts and ports start as. */
export const NONE: readonly never[] = [];

/** A push reserves room for 17 items, which in a large model would be half of all memory. Most of these lists have one or two. */
export function withItem<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list.length < 2) return list.length === 0 ? [item] : [list[0], item];
  (list as Item[]).push(item);
  return list;
}

export function link(output: Output, input: Input): void {
  input.sources = withItem(input.sources, output);
  output.targets = withItem(output.targets, input);
}

/** Whether these of its params are the user's own, and no stand-ins. */
export function knows({ isSound, unknown }: Part, ...params: string[]): boolean {
  return isSound || (unknown.length > 0 && !params.some((param) => unknown.includes(param)));
}

export function isBorder(part: Part): boolean {
  return part.inputs[0]?.kind === "border";
}

/** How an input's wire names this output. */
export function labelOf({ part, name }: Output, seenFrom: Level): string {
  const id = part.path[part.path.length - 1];
  if (part.level !== seenFrom) return `${part.path.slice(seenFrom.path.length, -1).join("/")}.${id}`;
  return part.outputs.length === 1 ? id : `${id}.${name}`;
}

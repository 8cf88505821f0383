import type { Json, Values } from "../model/document";
import type { Governor, Tolerances } from "../sim/continuous/equations";
import type { Followed } from "../sim/continuous/followed";
import type { Levels } from "../sim/continuous/level-watcher";
import type { StateSlot } from "../sim/continuous/solution";
import type { AtomicModel, Identity } from "../sim/devs/model";
import type { Ticks } from "../sim/devs/time";
import type { DiscreteSystem } from "../sim/discrete/sampled";
import type { PlacedNode } from "../sim/network/placement";
import type { BlockSystem, RunContext, UserModule } from "../sim/ports/context";
import type { NetworkKind, NetworkLink } from "../sim/ports/messages";
import type { SignalFinder } from "../sim/ports/named-signal";
import type { Probe } from "../sim/ports/scope";
import type { HeldSignal, Reader, VectorReader } from "../sim/ports/signal";
import type { Face } from "./faces";
import type { ParamTable, ValuesOf } from "./params";
import type { Scene, Scenery } from "./scene";
import type { State, Term } from "./terms";

/** The palette's groups, in its order. */
export const CATEGORIES = [
  "Real time",
  "Networks",
  "Sources",
  "Continuous",
  "Discrete",
  "Arithmetic",
  "Nonlinear",
  "Signals",
  "Events",
  "World",
  "Structure",
] as const;

interface Port {
  name: string;
  /** The diagram shows it only while it has a wire. */
  isHidden?: boolean;
}

export interface InputPort extends Port {
  /**
   * A `signal` takes one wire and is read at any time; a `trigger` is a signal whose edges count. An `event` port takes
   * any number of wires. A `border` is a subsystem's, and lets either kind through.
   */
  kind: "signal" | "trigger" | "event" | "border";
}

export interface OutputPort extends Port {
  /** `computed` by the block's terms; `held` or sent as an `event` by its atomic model; or passed on at a `border`. */
  kind: "computed" | "held" | "event" | "border";
}

export interface Ports {
  inputs: readonly InputPort[];
  outputs: readonly OutputPort[];
}

/** A problem, as far as a block knows it. The compiler adds the place. */
export interface Complaint {
  /** An error unless given. */
  severity?: "warning";
  param?: string;
  cause: string;
  cure: string;
  /** A value for `param` that is a cure. */
  fix?: { label: string; value: Json };
}

/** A block's place on a network. */
export interface Membership {
  network: number;
  node: number;
  /** A node has one block that takes its messages, and may have others that only send. */
  role: "kernel" | "send" | "receive";
  /** Where each of the two numbers stands: a param, and the indexes within it. */
  fields: Record<"network" | "node", { param: string; at: number[] }>;
}

/** The nodes of a network, as its own block is given them. */
export interface Members {
  /** For each node, the blocks on it. */
  names: string[];
  placed: PlacedNode[];
}

/** The width of each input, in order. An open input has the width 0: it reads as zeros of any width. */
export type InputWidths = readonly number[];

/** What a block states its equations with. */
export interface Builder {
  /** An input's elements. Given a width, a scalar is spread to it. */
  input(port: number, width?: number): Term[];
  readonly outputWidths: readonly number[];
  readonly path: readonly string[];
  readonly scene: Scene;
  /** The params at the start of the run. A block that is tuned keeps the states that these gave it. */
  readonly firstParams: Readonly<Record<string, unknown>>;
  /** A continuous state. Set its `rate`. */
  state(initial: number, governor?: Governor): State;
  isWired(port: number): boolean;
  /** `atOrAbove` while `guard` is 0 or more, else `below`. */
  branch(guard: Term, atOrAbove: Term, below: Term): Term;
  /** A function of the term that is constant in pieces. It is stepwise even if the term is smooth: its changes are located. */
  level(term: Term, levels: Levels): Term;
  /** For a signal that is as smooth as `subject` but does not wait for it. `make` is called when that is known. */
  asSmoothAs(subject: Term, make: (isSmooth: boolean) => Term): Term;
  /** The elements of the companion's output. */
  companion(companion: Companion): Term[];
}

/** An atomic model that serves a block's terms, with one stepwise output for them to use. */
export interface Companion {
  /** Without one, it is the block's own model, and has the block's event inputs. */
  role?: string;
  /** 1 unless given. */
  width?: number;
  create(site: CompanionSite): AtomicModel;
}

export interface CompanionSite extends Site {
  readonly held: HeldSignal;
  readonly tolerances: Tolerances;
  /** The model gets an input on the port, 0 unless given, whenever the terms may have jumped. */
  follow(terms: readonly Term[], port?: number): Followed;
  /** Reads a term without hearing of its changes. */
  peek(term: Term): Reader;
  peekAll(terms: readonly Term[]): VectorReader;
  slotOf(state: State): StateSlot;
}

/** The level of a value, given the level so far, which starts at 0. */
export type NextLevel = (value: number, level: number) => number;

/** What a block is given, when a run starts, to make its atomic model or observer. */
export interface Site {
  readonly identity: Identity;
  readonly context: RunContext;
  readonly findSignal: SignalFinder;
  /** The longest gap between two tests of a state event. */
  readonly eventStep: Ticks;
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  module(file: string): UserModule;
  /** The text of a file that a `data` param names. */
  text(file: string): string;
  readonly blockSystem: (name: string) => BlockSystem;
  /** The present value of a parameter, as the block sees it. */
  readonly parameter: (name: string) => Json;
  isWired(port: number): boolean;
  /** 0 for an open input. */
  widthOf(port: number): number;
  /** Reads a scalar input. The atomic model gets an input on that port whenever a stepwise part of it changes. */
  read(port: number): Reader;
  /** As `read`, for a vector. A scalar is spread to the width. */
  readVector(port: number, width: number): VectorReader;
  /** As `read`, but always stepwise: of a smooth signal it gives the sign, whose changes are located. */
  readSign(port: number): Reader;
  /** As `readVector`, with a reader for each element. */
  readEach(port: number, width: number): Reader[];
  /**
   * As `readEach`, but always stepwise: of a smooth element it gives the level, whose changes are located. The model
   * hears of each element on an input of its own, from `firstInput` on.
   */
  readLevels(port: number, width: number, levels: NextLevel, firstInput: number): Reader[];
  /** All the inputs, for an observer. Given a width, a scalar or an open one is spread to it. */
  probe(width?: number): Probe;
  probeOutputs(): Probe;
  /** The inputs, and then the outputs. */
  probePorts(width?: number): Probe;
  signal(port: number): HeldSignal;
  /** One for each of the block's memberships. */
  links(): NetworkLink[];
  /** For a network. */
  members(): Members;
  /** For an event output: undefined unless something reads it as a signal. */
  signalIfRead(port: number): HeldSignal | undefined;
}

/** The difference equation of a block with one input and one output. */
export interface Discrete<Table extends ParamTable> {
  /** Whether the output depends on the input of the same sample. */
  feedsThrough(params: ValuesOf<Table>): boolean;
  system(params: ValuesOf<Table>, outputWidth: number): DiscreteSystem;
}

/** A further entry in the palette: the block with these params in place of the suggested ones. */
export interface Preset {
  title: string;
  help: string;
  keywords: readonly string[];
  id: string;
  params: Values;
}

/** All that Tickloom knows of a type of block. Palette, inspector, checks and the reference come from this. */
export interface BlockDefinition<Table extends ParamTable = ParamTable> {
  type: string;
  title: string;
  category: (typeof CATEGORIES)[number];
  /** Keeps it out of the palette. */
  isUnlisted?: boolean;
  keywords: readonly string[];
  /** For the palette: an SVG path in a box of 24 × 24. A block whose face is a curve needs none. */
  icon?: string;
  help: string;
  /** What the id of a new block starts with, if not its type. */
  idStem?: string;
  params: Table;
  presets?: readonly Preset[];
  /** Other defaults, by the value of its first param, `preset`. */
  presetDefaults?: Readonly<Record<string, Values>>;
  ports(params: ValuesOf<Table>): Ports;
  face(params: ValuesOf<Table>): Face;
  /** What follows from its params, for the inspector to show. */
  figures?(params: ValuesOf<Table>): { label: string; text: string }[];
  /** Checks what no one param shows. */
  check?(params: ValuesOf<Table>): Complaint | undefined;
  /** Checks the text of the file that its `data` param names. Throws a `ModelError`. */
  checkData?(params: ValuesOf<Table>, text: string): void;
  /** The outputs' widths; 1 unless given. A wider input must never make one narrower, and nothing may fail here. */
  widths?(params: ValuesOf<Table>, inputs: InputWidths): number[];
  checkWidths?(params: ValuesOf<Table>, inputs: InputWidths, ports: Ports): Complaint | undefined;
  /** The elements of each computed output. */
  compute?(params: ValuesOf<Table>, builder: Builder): Term[][];
  /**
   * The params that follow live tuning. With `compute`, they may reach the equations only as numbers in terms. With
   * `create`, the model gets the new params on a further input.
   */
  follows?(params: ValuesOf<Table>): readonly string[];
  discrete?: Discrete<Table>;
  scenery?(params: ValuesOf<Table>): Scenery;
  /** Whether its first output, x, y and a heading, places the nodes in its subsystem. */
  placesNodes?: boolean;
  /** The number under which the writes of an output's element are recorded, if not that of its port. */
  channelOf?(params: ValuesOf<Table>, port: number, element: number): number;
  /** For a network. */
  network?(params: ValuesOf<Table>): { number: number; nodes: number; kind: NetworkKind };
  /** For a block on networks. */
  memberships?(params: ValuesOf<Table>): Membership[];
  /** Makes the block's atomic model, whose ports are the block's, and after them those of its networks. */
  create?(params: ValuesOf<Table>, site: Site): AtomicModel;
  observe?(params: ValuesOf<Table>, site: Site): void;
}

export function defineBlock<Table extends ParamTable>(definition: BlockDefinition<Table>): BlockDefinition<Table> {
  return definition;
}

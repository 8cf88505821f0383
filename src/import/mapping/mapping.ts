import type { Value } from "../../matlab/values";
import type { Diagram, Json, Values } from "../../model/document";
import type { LineEnd, SimulinkBlock } from "../simulink/diagram";

/** The form in which a param wants a MATLAB value. */
export type Shape = "number" | "vector" | "matrix" | "any";

/** One Simulink block, as its mapping reads it. Each `fallback` is Simulink's default, as the file would write it. */
export interface Reading {
  readonly block: SimulinkBlock;
  /** A parameter of the block or of its mask, as it is written. Of several names, the first that the block has. */
  text(name: string | readonly string[], fallback: string): string;
  isOn(name: string, fallback: boolean): boolean;
  /** A parameter as a param: a plain value if it names no variable, and else the author's expression. */
  param(name: string | readonly string[], fallback: string, shape?: Shape): Json;
  /** The same for any MATLAB expression, such as one that is made of several parameters' texts. */
  expression(text: string, shape?: Shape): Json;
  /** An expression's value now. It is for what decides the block's type or ports, and is then fixed. */
  value(text: string): Value;
  /** As `value`, for a list of real numbers. */
  numbers(text: string): number[];
  /** Whether each name in the expression is a variable or a function. It reports none that is not. */
  isKnown(text: string): boolean;
  isVariable(name: string): boolean;
  /** Whether a line ends at, or leaves, the port. They count from 1. */
  isFed(input: number): boolean;
  feeds(output: number): boolean;
  /** The blocks at the other ends of a port's lines, in the same system. */
  feederOf(input: number): Reading | undefined;
  readersOf(output: number): LineEnd[];
  /** The model's name for the file of this function, if there is one. It is taken along, with all that it can reach. */
  codeFile(name: string): string | undefined;
  /** The paths of the files that came along and have this name, with any ending. */
  filesNamed(name: string): string[];
  /** Adds a file to the model, and returns the name that it got. */
  addFile(suggestedName: string, text: string): string;
  /** The texts of a file and of all that it can call. */
  codeReachedBy(file: string): string[];
  /** The results of a file's function, or why it fails. */
  tryCall(file: string, args: readonly Value[], wanted: number): readonly Value[] | string;
  /** What a kernel's init function tells, if it is TrueTime 1.5's. Kernels are asked in the order of the file. */
  tryInit(file: string, args: string): OldKernel | undefined;
  /** Tells the user something of a block that is converted. */
  notice(cause: string, cure?: string): void;
  /** The block cannot be converted, and becomes a placeholder. */
  refuse(cause: string, cure: string): never;
}

/** In TrueTime 1.5 the code, and not the mask, gives these. */
export interface OldKernel {
  inputs: number;
  outputs: number;
  triggers: number;
  networks: [network: number, node: number][];
}

/** A port that Tickloom does without. Its wires are dropped, with the muxes, tags and scopes that serve only it. */
export interface DroppedPort {
  /** What it carried, such as "the schedule". */
  dropped: string;
  /** Why it is not needed, as a sentence. */
  reason: string;
}

/** The Tickloom block that takes a Simulink block's place. A subsystem has its contents here too. */
export interface Conversion extends Pick<Diagram, "blocks" | "wires"> {
  type: string;
  params?: Values;
  /** For each of Simulink's ports, in order, the name of Tickloom's. */
  inputs: readonly (string | DroppedPort)[];
  outputs: readonly (string | DroppedPort)[];
}

export type Mapping = (reading: Reading) => Conversion;

/** By `BlockType`, or for a library block by the last part of its `SourceBlock`, with single spaces. */
export type MappingTable = Readonly<Record<string, Mapping>>;

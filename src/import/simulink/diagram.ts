// A Simulink file as all four layouts tell it. Nothing here has been evaluated.
import type { Facing, Position } from "../../model/document";

export type Parameters = ReadonlyMap<string, string>;

export interface MaskParameter {
  name: string;
  value: string;
  kind: "edit" | "checkbox" | "popup";
  isEvaluated: boolean;
  /** A popup's. */
  choices: readonly string[];
}

export interface Mask {
  parameters: readonly MaskParameter[];
  initialization: string;
}

export interface SimulinkBlock {
  /** Its `BlockType`. */
  type: string;
  /** With each line break as one space. */
  name: string;
  /** The name that it shares with another block, if a number was added to tell them apart. */
  sharedName?: string;
  /** The `SourceBlock` of a reference, with each line break as one space. */
  source?: string;
  /** Its own and its instance data, over the file's defaults for its type. */
  parameters: Parameters;
  box?: { left: number; top: number; right: number; bottom: number };
  facing: Facing;
  /** If the file gives them. */
  portCounts?: { inputs: number; outputs: number };
  mask?: Mask;
  system?: SimulinkSystem;
  /** The text of a MATLAB Function block. */
  script?: string;
}

export interface LineEnd {
  block: SimulinkBlock;
  /** From 1, or the kind of a special port: "trigger", "enable", "ifaction", "state", "lconn", "rconn". */
  port: number | string;
}

/** One for each destination of a line. */
export interface SimulinkLine {
  from: LineEnd;
  to: LineEnd;
  name?: string;
}

export interface SimulinkSystem {
  /** In the order of the file. */
  blocks: readonly SimulinkBlock[];
  lines: readonly SimulinkLine[];
  /** As plain text. */
  annotations: readonly { text: string; position: Position }[];
}

export interface SimulinkModel {
  layout: "new slx" | "old slx" | "mdl text" | "mdl package";
  /** A label for `TextDecoder`: the best guess for `.m` files beside it that are not UTF-8. */
  encoding: string;
  /** The model's own, such as its callbacks and description, and the solver's, such as `StopTime`. */
  parameters: Parameters;
  hasModelWorkspace: boolean;
  root: SimulinkSystem;
}

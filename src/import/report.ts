import type { ModelDocument, Values } from "../model/document";
import type { Problem } from "../model/problem";

/** The files that came with a diagram, by their paths, with "/" between folders. They are read only when needed. */
export interface Folder {
  readonly paths: readonly string[];
  /** Folders within it whose files are not among the paths. */
  readonly unlisted?: readonly Pick<Problem, "cause" | "cure">[];
  /** Throws a `ModelError`. */
  read(path: string): Uint8Array;
}

export interface ImportRequest {
  /** The path of the `.slx` or `.mdl` file. */
  diagram: string;
  /** A script to run first, from the diagram's folder. */
  setup?: string;
  /** Variables that are to be parameters of the model, with these values whatever its scripts assign. */
  parameters?: Values;
}

/** What became of one block, or of something else in the files. */
export interface ImportEntry extends Pick<Problem, "path" | "file" | "line" | "cause" | "cure"> {
  /** A `notice` is of something that was converted, but that the user should know of. */
  outcome: "converted" | "notice" | "skipped" | "refused";
}

export interface Imported {
  /** It holds all the code that its run can reach. A block that was refused is a placeholder in it. */
  model: ModelDocument;
  entries: ImportEntry[];
  /** The scripts that could be the setup script, and the one that is. */
  setupCandidates: string[];
  setup?: string;
}

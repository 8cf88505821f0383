/**
 * A value that comes from the model file or from the user's own code, whose type only the user knows. Code may use it
 * as it is, or give it a type.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `unknown` would make every short script cast.
export type UserValue = any;

/** Something that code adds to the World view. Places are in metres, and a missing `network` is the first wireless one. */
export type Mark = {
  /** Its entry in the legend, by which it is shown or hidden. The mark's name unless given. */
  layer?: string;
} & (
  | /** Where something is believed to be. */ { kind: "ghost"; x: number; y: number; heading?: number; radius?: number }
  | /** Where something is going. */ { kind: "target"; x: number; y: number }
  | { kind: "path"; points: [x: number, y: number][] }
  | /** An arrow between two nodes, which follows them. */ { kind: "link"; network?: number; from: number; to: number }
  | { kind: "label"; text: string; network?: number; node: number }
  | /** The time since it was marked, shown at a node. */ {
      kind: "age";
      network?: number;
      node: number;
      warnAfter?: number;
    }
);

/** What the library's functions ask of the run that is under way. */
export interface LibraryHost {
  stop(reason: unknown): void;
  mark(name: string, mark: Mark | undefined): void;
  story(text: string): void;
}

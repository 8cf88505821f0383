/** A user's action as data, so that menus and keys agree. */
export interface Command {
  label: string;
  /** The first is shown. `Ctrl` is ⌘ on a Mac. */
  keys: string[];
  /** Where its keys work: even in a text field, anywhere but there, or only while the diagram is in use. */
  reach: "everywhere" | "outside text" | "diagram";
  perform: () => void;
}

/** A user's action as data, so that menus and keys agree. */
export interface Command {
  label: string;
  /** The first is shown. `Ctrl` is ⌘ on a Mac. */
  keys: string[];
  /** Where its keys work: even in a text field, anywhere but there, or only while the diagram is in use. */
  reach: "everywhere" | "outside text" | "diagram";
  /** Its key is left to the browser, which answers with an event of its own, such as `paste`. */
  isBrowserKey?: boolean;
  perform: () => void;
}

import { reportFailure } from "../files/announcing";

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

/** A command that works everywhere. If it fails, now or later, a notice says so. */
export function command(label: string, keys: string[], perform: () => unknown): Command {
  const attempt = async () => void (await perform());
  return {
    label,
    keys,
    reach: "everywhere",
    perform: () => void attempt().catch((error) => reportFailure(error, `"${label}" failed`)),
  };
}

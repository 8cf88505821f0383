import { ModelError } from "../../model/problem";
import { showNotice } from "../shell/workspace";

/** Does something that may refuse with a `ModelError`, which then becomes a notice that starts with `outcome`. */
export function unlessRefused(outcome: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const [{ cause, cure = "", line }] = error.problems;
    showNotice(`${outcome} ${line === undefined ? "" : `Line ${line}: `}${cause} ${cure}`.trim());
  }
}

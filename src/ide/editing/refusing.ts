import { ModelError } from "../../model/problem";
import { useWorkspace } from "../shell/workspace";

export function announce(notice: string): void {
  useWorkspace.setState({ notice });
}

/** Does something that may refuse with a `ModelError`, which then becomes a notice that starts with `outcome`. */
export function attempt(outcome: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const [{ cause, cure = "", line }] = error.problems;
    announce(`${outcome} ${line === undefined ? "" : `Line ${line}: `}${cause} ${cure}`.trim());
  }
}

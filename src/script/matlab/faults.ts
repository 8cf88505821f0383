import { MatlabError } from "../../matlab/error";
import type { Problem } from "../../model/problem";

/** What a fault in MATLAB code says of itself. Only a syntax error knows its place. */
export function faultOf({ details }: MatlabError): Pick<Problem, "cause" | "cure" | "file" | "line"> {
  const cause = details.cause.trim();
  return { ...details.place, cause: /[.!?]$/.test(cause) ? cause : `${cause}.`, cure: details.cure };
}

export function isMatlabError(thrown: unknown): thrown is MatlabError {
  return thrown instanceof MatlabError;
}

/** Whether the code cannot be run at all, as opposed to having failed. */
export function isRefusal(thrown: unknown): boolean {
  return isMatlabError(thrown) && (thrown.details.isUnsupported === true || thrown.details.place !== undefined);
}

/** The kernel's messages name its primitives as TypeScript does. */
export function inMatlabWords(text: string): string {
  return text.replace(/\btt\.([a-z])/g, (_, initial: string) => `tt${initial.toUpperCase()}`);
}

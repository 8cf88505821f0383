import { formatProblem, problem, type Problem } from "../model/problem";

export const ExitStatus = { Done: 0, Failed: 1, Invalid: 2, Interrupted: 130 } as const;
export type ExitStatus = (typeof ExitStatus)[keyof typeof ExitStatus];

/** The results could not be written. */
export class OutputError extends Error {}

/** A user's text without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => JSON.stringify(character).slice(1, -1).replace(character, "?"));
}

export function printProblems(problems: readonly Problem[]): void {
  for (const found of problems) process.stderr.write(`${found.severity}: ${printable(formatProblem(found))}\n`);
}

export function warn(cause: string, cure?: string): void {
  printProblems([problem({ severity: "warning", cause, cure })]);
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "it does not exist",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is a file",
  EEXIST: "a file of that name is in the way",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file has reached the largest size that is allowed",
  EPIPE: "its reader has gone",
  EADDRINUSE: "it is in use",
};

/** Why the operating system refused, as the second half of a sentence. */
export function systemCause(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return SYSTEM_CAUSES[code ?? ""] ?? message;
}

import { randomBytes } from "node:crypto";
import { closeSync, fsyncSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { systemCause } from "../exit";
import { OutputError } from "../output";

const READ_SIZE = 1 << 16;
const NEWLINE = 10;

export const randomName = (): string => randomBytes(6).toString("hex");

/** Turns what the system throws into a plain message. */
export function writing<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new OutputError(`The file "${file}" cannot be written: ${systemCause(error)}.`);
  }
}

/** The file appears whole or not at all. `publish` gives a finished draft its name. */
export function writeWhole(
  file: string,
  pieces: Iterable<string>,
  publish: (draft: string, file: string) => void = renameSync,
): void {
  const draft = join(dirname(file), `.${basename(file)}.${randomName()}`);
  writing(file, () => {
    const descriptor = openSync(draft, "wx");
    try {
      try {
        for (const piece of pieces) writeFileSync(descriptor, piece);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      publish(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** The lines from a byte on, each with its place. A last line without its end is torn, or is still being written. */
export function* wholeLines(file: string, from: number): Generator<{ text: string; start: number; end: number }> {
  const descriptor = openSync(file, "r");
  try {
    let buffer = Buffer.allocUnsafe(READ_SIZE);
    for (let offset = from; ;) {
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
      let start = 0;
      for (let end; (end = bytes.indexOf(NEWLINE, start) + 1) > 0; start = end)
        yield { text: bytes.toString("utf8", start, end), start: offset + start, end: offset + end };
      if (start > 0) offset += start;
      else if (bytes.length < buffer.length) return;
      else buffer = Buffer.allocUnsafe(2 * buffer.length);
    }
  } finally {
    closeSync(descriptor);
  }
}

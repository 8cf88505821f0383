// Writing to standard output and to files. What the system refuses becomes an `OutputError`.
import { randomBytes } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { ModelError } from "../model/problem";
import { gathered } from "../run/pieces";
import { OutputError, systemCause } from "./exit";

const WRITE_SIZE = 1 << 16;

export const randomName = (): string => randomBytes(6).toString("hex");

export const unprintable = (error: unknown) => new OutputError(`The output cannot be written: ${systemCause(error)}.`);

export async function print(pieces: Iterable<string>): Promise<void> {
  for (const text of gathered(pieces, WRITE_SIZE)) {
    // Even an empty write can fail.
    if (text === "") continue;
    const error = await new Promise((resolve) => process.stdout.write(text, resolve));
    if (error) throw unprintable(error);
  }
}

/** Done before the run, so that a long one is not lost to a slip in the folder's name. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new ModelError({
      cause: `The folder "${folder}" cannot be made: ${systemCause(error)}.`,
      cure: "Give --out another.",
    });
  }
}

/** Turns what the system throws into a plain message. */
export function writing<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new OutputError(`The file "${file}" cannot be written: ${systemCause(error)}.`);
  }
}

type Publish = (draft: string, file: string) => void;

/** A file's next contents, hidden beside it until they are whole. A device or a pipe is written directly. */
class Draft {
  private readonly target: string;
  private readonly hidden: string | undefined;
  private descriptor: number | undefined;

  constructor(readonly file: string) {
    const old = statSync(file, { throwIfNoEntry: false });
    // As if it were written in place: a link stays a link, and a file keeps its permissions.
    this.target = old?.isFile() ? realpathSync(file) : file;
    if (old) accessSync(file, constants.W_OK);
    if (!old || old.isFile()) this.hidden = join(dirname(this.target), `.draft-${randomName()}`);
    this.descriptor = this.hidden === undefined ? openSync(file, "w") : openSync(this.hidden, "wx", old?.mode);
  }

  append(text: string): void {
    if (this.descriptor !== undefined) writeFileSync(this.descriptor, text);
  }

  /** So that it outlives a power cut. */
  flush(): void {
    if (this.descriptor !== undefined && this.hidden !== undefined) fsyncSync(this.descriptor);
  }

  close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  publish(move: Publish = renameSync): void {
    this.close();
    if (this.hidden !== undefined) move(this.hidden, this.target);
  }

  /** Removes what is left of it. */
  discard(): void {
    this.close();
    if (this.hidden !== undefined) rmSync(this.hidden, { force: true });
  }
}

/** The file appears whole or not at all. `publish` gives a finished draft its name. */
export function writeWhole(file: string, pieces: Iterable<string>, publish?: Publish): void {
  writing(file, () => {
    const draft = new Draft(file);
    try {
      for (const text of gathered(pieces, WRITE_SIZE)) draft.append(text);
      draft.flush();
      draft.publish(publish);
    } finally {
      draft.discard();
    }
  });
}

/** No file is replaced until all are whole. It pauses between pieces, so that a second Ctrl+C is heard. */
export async function writeTogether(files: Iterable<[file: string, pieces: Iterable<string>]>): Promise<void> {
  const drafts: Draft[] = [];
  const discardAll = () => drafts.forEach((draft) => writing(draft.file, () => draft.discard()));
  process.on("exit", discardAll);
  try {
    for (const [file, pieces] of files) {
      const draft = writing(file, () => new Draft(file));
      drafts.push(draft);
      for (const text of gathered(pieces, WRITE_SIZE)) {
        writing(file, () => draft.append(text));
        await setImmediate();
      }
      writing(file, () => draft.close());
    }
    for (const draft of drafts) writing(draft.file, () => draft.publish());
  } finally {
    process.off("exit", discardAll);
    discardAll();
  }
}

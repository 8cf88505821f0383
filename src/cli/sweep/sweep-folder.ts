import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { version } from "../../../package.json";
import { ModelError } from "../../model/problem";
import { decodeText } from "../../model/read";
import { indexerOf } from "../../run/sweep/indexer";
import { parseManifest, type SweepManifest } from "../../run/sweep/manifest";
import { runCount } from "../../run/sweep/plan";
import { type Heading, headingOf, type RunRow } from "../../run/sweep/rows";
import { runsCsv } from "../../run/sweep/runs-csv";
import { OutputError, systemCause } from "../exit";
import { randomName, writeWhole, writing } from "../output";
import { hashOfModel } from "./model-hash";
import { lineOf, parseLine, type StoredRow } from "./row-lines";
import { wholeLines } from "./whole-lines";

export const MANIFEST_FILE = "sweep.json";
export const TABLE_FILE = "runs.csv";
export const PARTIAL_TABLE_FILE = "runs.partial.csv";
const ROWS_FOLDER = "rows";
const ROWS_EXTENSION = ".jsonl";
const MOST_OPEN_FILES = 64;

function unreadable(file: string, error: unknown): ModelError {
  return new ModelError({ file, cause: `It cannot be read: ${systemCause(error)}.` });
}

export function readManifest(folder: string): SweepManifest {
  const file = join(folder, MANIFEST_FILE);
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw unreadable(file, error);
  }
  const manifest = parseManifest(decodeText(bytes), file);
  if (hashOfModel(manifest.model) === manifest.modelHash) return manifest;
  throw new ModelError({
    file,
    cause: "The model in it has been changed since the sweep began.",
    cure: "Undo the change, or give --out another folder.",
  });
}

/**
 * The results of a sweep, on disk. Any number of processes, on any machines that see the folder, may store rows at once:
 * each appends to a file of its own. In memory there is only the place of each run's row.
 */
export class SweepFolder {
  readonly heading: Heading;
  readonly total: number;
  /** The runs that are known to have a row. */
  done = 0;
  private readonly indexOf: ReturnType<typeof indexerOf>;
  /** `size` is how far it has been read, or written. */
  private readonly files: { name: string; size: number }[] = [];
  private readonly fileNumbers = new Map<string, number>();
  /** By run. A length of 0 means that it has no row. */
  private readonly places: { file: Uint32Array; start: Float64Array; length: Uint32Array };
  private own: { file: number; descriptor: number } | undefined;

  /** Throws a `ModelError` if it is no sweep's folder. */
  static open(path: string): SweepFolder {
    return new SweepFolder(path, readManifest(path));
  }

  constructor(
    readonly path: string,
    readonly manifest: SweepManifest,
  ) {
    this.heading = headingOf(manifest.model, manifest.plan);
    const total = (this.total = runCount(manifest.plan));
    this.indexOf = indexerOf(manifest.plan);
    this.places = { file: new Uint32Array(total), start: new Float64Array(total), length: new Uint32Array(total) };
    this.refresh();
  }

  has(index: number): boolean {
    return this.places.length[index] > 0;
  }

  /** The indexes of the runs that have no row, in order. */
  *missing(): Generator<number> {
    for (let index = 0; index < this.total; index++) if (!this.has(index)) yield index;
  }

  /** Takes in what other processes have stored since. It reads only what is new. */
  refresh(): void {
    const folder = join(this.path, ROWS_FOLDER);
    let reading = folder;
    try {
      const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(ROWS_EXTENSION)) : [];
      for (const name of names.sort()) {
        const file = this.numberOf(name);
        for (const { text, start, end } of wholeLines((reading = join(folder, name)), this.files[file].size)) {
          const row = parseLine(text);
          this.enter(row && this.counts(row) ? this.indexOf(row) : undefined, file, start, end);
        }
      }
    } catch (error) {
      throw unreadable(reading, error);
    }
  }

  /** When it returns, the row would outlive the process. Throws an `OutputError`. */
  store({ index, ...row }: RunRow): void {
    const { file, descriptor } = (this.own ??= this.openOwnFile());
    const { modelHash, plan } = this.manifest;
    const line = Buffer.from(lineOf({ ...row, modelHash, version, timeLimit: plan.timeLimit }));
    try {
      writing(this.pathOf(file), () => writeFileSync(descriptor, line));
    } catch (error) {
      // Nothing may follow a torn line.
      this.own = undefined;
      throw error;
    }
    const { size } = this.files[file];
    this.enter(index, file, size, size + line.length);
  }

  /** Ends this process's file. A network file system may report a full disk only now. */
  close(): void {
    const { own } = this;
    this.own = undefined;
    if (own) writing(this.pathOf(own.file), () => closeSync(own.descriptor));
  }

  /** All that there are, in the order of the plan, read one at a time. */
  *rows(): Generator<RunRow> {
    const open = new Map<number, number>();
    const closeAll = () => (open.forEach((descriptor) => closeSync(descriptor)), open.clear());
    try {
      for (let index = 0; index < this.total; index++) {
        if (!this.has(index)) continue;
        const file = this.places.file[index];
        if (!open.has(file) && open.size === MOST_OPEN_FILES) closeAll();
        const descriptor = open.get(file) ?? openSync(this.pathOf(file), "r");
        open.set(file, descriptor);
        const bytes = Buffer.allocUnsafe(this.places.length[index]);
        const length = readSync(descriptor, bytes, 0, bytes.length, this.places.start[index]);
        const row = parseLine(bytes.toString("utf8", 0, length));
        if (!row) throw new OutputError(`The file "${this.pathOf(file)}" was changed while the sweep ran.`);
        yield Object.assign(row, { index });
      }
    } finally {
      closeAll();
    }
  }

  /** Writes `runs.csv` if every run has a row, and else `runs.partial.csv`. Gives the file's path. */
  writeTable(): string {
    const isWhole = this.done === this.total;
    const file = join(this.path, isWhole ? TABLE_FILE : PARTIAL_TABLE_FILE);
    writeWhole(file, runsCsv(this.heading, this.rows()));
    if (isWhole) writing(file, () => rmSync(join(this.path, PARTIAL_TABLE_FILE), { force: true }));
    return file;
  }

  /** A run that was cut off gets another try when it is given more time. */
  private counts({ modelHash, metrics, status, timeLimit = Infinity }: StoredRow): boolean {
    if (modelHash !== this.manifest.modelHash || metrics.length !== this.heading.metrics.length) return false;
    return status !== "timeout" || timeLimit >= (this.manifest.plan.timeLimit ?? Infinity);
  }

  /** Of two rows for one run, the first stays. */
  private enter(index: number | undefined, file: number, start: number, end: number): void {
    this.files[file].size = end;
    if (index === undefined || this.has(index)) return;
    this.places.file[index] = file;
    this.places.start[index] = start;
    this.places.length[index] = end - start;
    this.done++;
  }

  private numberOf(name: string): number {
    const file = this.fileNumbers.get(name) ?? this.files.push({ name, size: 0 }) - 1;
    this.fileNumbers.set(name, file);
    return file;
  }

  private pathOf(file: number): string {
    return join(this.path, ROWS_FOLDER, this.files[file].name);
  }

  private openOwnFile(): { file: number; descriptor: number } {
    const host = hostname()
      .replace(/[^\w-]/g, "_")
      .slice(0, 40);
    const file = this.numberOf(`${host}-${process.pid}-${randomName()}${ROWS_EXTENSION}`);
    return writing(this.pathOf(file), () => {
      mkdirSync(join(this.path, ROWS_FOLDER), { recursive: true });
      return { file, descriptor: openSync(this.pathOf(file), "ax") };
    });
  }
}

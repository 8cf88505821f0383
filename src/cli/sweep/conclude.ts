import { counted } from "../../text/wording";
import { ExitStatus, printable, warn } from "../exit";
import { print } from "../output";
import { SweepSummary } from "./summary";
import type { SweepFolder } from "./sweep-folder";

/** For a sweep that has ended early, for whatever reason. */
export function howToGoOn({ done, total, path }: SweepFolder): string {
  return `${done.toLocaleString("en")} of ${counted(total, "run")} are kept in "${path}". The same command does the rest.`;
}

/** Writes the runs that there are so far, and gives the sentence that follows `howToGoOn`. */
export function partialTable(folder: SweepFolder): string {
  return folder.done > 0 ? ` Until then, see "${folder.writeTable()}".` : "";
}

/** Writes the table of what has been done, and says how it went. A sweep with runs missing counts as interrupted. */
export async function concludeSweep(folder: SweepFolder, name: string, isStrict = false): Promise<ExitStatus> {
  folder.refresh();
  if (folder.done < folder.total) {
    process.stderr.write(printable(`Interrupted. ${howToGoOn(folder)}${partialTable(folder)}\n`));
    return ExitStatus.Interrupted;
  }
  const file = folder.writeTable();
  const summary = new SweepSummary(folder.manifest.plan, folder.heading, folder.rows());
  const { counts, brokenLimits, seeds } = summary;
  await print([printable([...summary.lines(name), `Written to ${file}\n`].join("\n"))]);
  if (seeds.warning) warn(seeds.warning);

  const results = counts.finished + counts.stopped;
  if (counts.invalid === folder.total) return ExitStatus.Invalid;
  const hasFailed = isStrict ? results < folder.total || brokenLimits > 0 : results === 0;
  return hasFailed ? ExitStatus.Failed : ExitStatus.Done;
}

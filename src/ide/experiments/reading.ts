import { version } from "../../../package.json";
import { ModelError } from "../../model/problem";
import { indexerOf } from "../../run/sweep/indexer";
import { parseManifest, type SweepManifest } from "../../run/sweep/manifest";
import { headingOf, type RunRow } from "../../run/sweep/rows";
import { parseRunsCsv } from "../../run/sweep/runs-csv";
import { quoteAll } from "../../text/wording";
import type { PlacedFile } from "../files/reading";
import { textOf } from "../shell/choosing";
import type { Results } from "./results";

const MANIFEST = "sweep.json";
/** The second is what an interrupted sweep leaves. */
const TABLES = ["runs.csv", "runs.partial.csv"];
/** A browser's texts end at about twice this. */
const MOST_BYTES = 256e6;

type Table = Pick<Results, "heading" | "rows">;

async function read([path, file]: PlacedFile): Promise<string> {
  if (file.size <= MOST_BYTES) return textOf(file);
  const cause = `It is larger than the ${MOST_BYTES / 1e6} MB that the page can read.`;
  throw new ModelError({ file: path, cause, cure: "Sweep fewer runs at a time." });
}

/** The table's rows at their places in the plan, so that a click opens the run that the row tells of. */
function placedRows({ heading, rows }: Table, { model, plan }: SweepManifest, file: string): RunRow[] {
  function refuse(cause: string): never {
    throw new ModelError({ file, cause, cure: `Use the table that belongs to this ${MANIFEST}, or open it alone.` });
  }
  const expected = headingOf(model, plan);
  const names = [...expected.parameters, "seed", ...expected.metrics];
  if (JSON.stringify([heading.parameters, heading.metrics]) !== JSON.stringify([expected.parameters, expected.metrics]))
    refuse(`Its columns are not those of the sweep, which has ${quoteAll(names)}.`);
  const indexOf = indexerOf(plan);
  const seen = new Set<number>();
  const placed = rows.map((row, line) => {
    const index = indexOf(row) ?? refuse(`Row ${line + 2} is no run of the sweep.`);
    if (seen.has(index)) refuse(`Row ${line + 2} repeats an earlier run.`);
    seen.add(index);
    return { ...row, index };
  });
  return placed.sort((a, b) => a.index - b.index);
}

/** A table of runs, alone or with its sweep.json. Throws a `ModelError` for anything else. */
export async function readResults(files: readonly PlacedFile[]): Promise<Omit<Results, "id" | "madeAt">> {
  const top = files.filter(([path]) => path.split("/").length <= 2);
  const named = (name: string) => top.filter(([, file]) => file.name === name);
  const manifests = named(MANIFEST);
  const others = top.filter((file) => !manifests.includes(file));
  const table = TABLES.flatMap(named).at(0) ?? (others.length === 1 ? others[0] : undefined);
  if (manifests.length > 1 || TABLES.some((name) => named(name).length > 1))
    throw new ModelError({ cause: "These are the results of several sweeps.", cure: "Open one at a time." });
  if (!table)
    throw new ModelError({
      cause: `There is no runs.csv ${manifests.length > 0 ? `with this ${MANIFEST}` : "among these files"}.`,
      cure: 'Open the whole folder that "tickloom sweep" wrote. If the sweep was killed, run the command again first.',
    });

  const [path] = table;
  const parsed = parseRunsCsv(await read(table), path);
  const found = { ...parsed, title: path.split("/")[0], isForeign: true, isSaved: true };
  if (manifests.length === 0) return found;
  const manifest = parseManifest(await read(manifests[0]), manifests[0][0]);
  const warning = `Tickloom ${manifest.version} made these results. This is ${version}, so an opened run may differ.`;
  return {
    ...found,
    rows: placedRows(parsed, manifest, path),
    sweep: { model: manifest.model, plan: manifest.plan },
    ...(manifest.version !== version && { warning }),
  };
}

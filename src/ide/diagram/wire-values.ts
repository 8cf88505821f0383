import { type Input, isBorder, type Output } from "../../compile/netlist";
import type { ValuesRequest } from "../../run/debug/trace";
import type { RunRecord, Series } from "../../run/record";

/** The columns of a series that hold one wire's signal. */
export interface Recording {
  series: Series;
  first: number;
  width: number;
}

/** An open input reads 0, which takes a column. */
const widthOf = ({ sources }: Input) => sources.reduce((sum, { width }) => sum + width, 0) || 1;

/** Where a run has recorded an output: by its probe at `probePath`, or by a scope that it is wired to. */
export function recordingOf(
  record: RunRecord,
  output: Output | undefined,
  probePath: readonly string[],
): Recording | undefined {
  const seriesAt = (path: readonly string[]) => record.ofBlock("signal", path).at(0);
  const probed = seriesAt(probePath);
  if (probed) return { series: probed, first: 0, width: probed.columns.length };
  for (const input of output?.targets ?? []) {
    const { part, index } = input;
    // A sampled scope does not know the value between its samples.
    const series = part.definition.type === "scope" && part.params.sampleTime === undefined && seriesAt(part.path);
    if (!series) continue;
    const first = part.inputs.slice(0, index).reduce((sum, before) => sum + widthOf(before), 0);
    return { series, first, width: widthOf(input) };
  }
  return undefined;
}

/** The outputs for a replay to read. A subsystem's border that no block reads has no signal, so what feeds it stands in. */
export function readableOutputs(sources: readonly Output[], passed: readonly Output[] = []): ValuesRequest["outputs"] {
  return sources.flatMap((source) => {
    const { part, name, width } = source;
    if (width > 0 || !isBorder(part)) return [{ path: part.path, port: name }];
    return passed.includes(source) ? [] : readableOutputs(part.inputs[0].sources, [...passed, source]);
  });
}

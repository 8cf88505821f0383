import { isBorder, type Netlist } from "../../compile/netlist";
import { wireEnd } from "../../model/wire-ends";
import { type RunRecord, seriesKey } from "../../run/record";
import type { Source } from "./edits";

function signalsOf({ parts }: Netlist): string[] {
  return parts
    .toSorted((a, b) => a.path.length - b.path.length)
    .flatMap((part) => {
      const { path, outputs, definition } = part;
      if (!isBorder(part)) return outputs.map(({ name }) => wireEnd(path.join("/"), name));
      const isWayOut = definition.type === "outport" && path.length > 1;
      return isWayOut ? [wireEnd(path.slice(0, -1).join("/"), path[path.length - 1])] : [];
    });
}

/** What a metric can name. Code makes the logs and tasks, so only a run knows those. */
export function choicesOf(source: Source, netlist: Netlist | undefined, record: RunRecord | undefined): string[] {
  if (source === "signal") return netlist ? signalsOf(netlist) : [];
  if (source === "network") return netlist?.networks.map(({ part }) => part.path.join("/")) ?? [];
  if (source === "formula" || !record) return [];
  const series = source === "log" ? record.ofKind("log") : record.ofKind("jobs");
  return series.map(({ info }) => seriesKey(info));
}

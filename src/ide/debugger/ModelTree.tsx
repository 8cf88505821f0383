import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { isSamePath } from "../../model/paths";
import { pathAt, timesAt } from "../../run/debug/positions";
import { fullNameOf, type ModelNode, ROOT } from "../../run/debug/trace";
import { formatNumber, formatTime } from "../../text/quantities";
import { useDocument } from "../document/store";
import { selectBlockAt } from "../shell/navigation";
import { addressOfPath, useLocatedPosition } from "./hooks";
import { NoPosition } from "./NoPosition";
import type { Position } from "./store";

const ROW_HEIGHT = 22;
const INDENT = 10;
const TIME_CHARACTERS = 6;

function visibleRows(models: readonly ModelNode[], folded: ReadonlySet<number>): { model: number; depth: number }[] {
  const depths = new Map([[ROOT, -1]]);
  return models.flatMap(({ parent }, model) => {
    const above = depths.get(parent);
    if (above === undefined) return [];
    if (!folded.has(model)) depths.set(model, above + 1);
    return { model, depth: above + 1 };
  });
}

/** With as many digits as the column holds. */
function Time({ seconds }: { seconds: number }) {
  const texts = [5, 4, 3, 2].map((digits) => formatNumber(seconds, digits));
  return (
    <span role="gridcell" className="number mono ellipsis" title={formatTime(seconds)}>
      {texts.find(({ length }) => length <= TIME_CHARACTERS) ?? texts.at(-1)}
    </span>
  );
}

function Tree({ position: { window, index } }: { position: Position }) {
  const { models } = window;
  const scroller = useRef<HTMLDivElement>(null);
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set());
  const address = useDocument((state) => state.address);
  const selection = useDocument((state) => state.selection);
  const rows = useMemo(() => visibleRows(models, folded), [models, folded]);
  // oxlint-disable-next-line react/incompatible-library -- Only the React compiler minds, and it is not in use.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const { lastTimes, nextTimes } = timesAt(window, index);
  const { reached } = pathAt(window, index);
  const current = index < 0 ? undefined : window.messages[index];
  const toggle = (model: number) =>
    setFolded(new Set(folded.has(model) ? [...folded].filter((other) => other !== model) : [...folded, model]));

  return (
    <div className="model-tree" role="grid" aria-label="Model tree" aria-rowcount={rows.length + 1}>
      <div className="row heading" role="row">
        <span role="columnheader">▸ marks the imminent</span>
        <span role="columnheader" className="number">
          tL
        </span>
        <span role="columnheader" className="number">
          tN
        </span>
      </div>
      <div className="scroll" ref={scroller} role="rowgroup">
        <div style={{ height: list.getTotalSize() }} role="presentation">
          {list.getVirtualItems().map(({ index: row, start }) => {
            const { model, depth } = rows[row];
            const { name, path, role, isAtomic, readers } = models[model];
            const isImminent = nextTimes[model] === nextTimes[0] && nextTimes[0] < Infinity;
            const isSelected = [...selection.blocks].some((id) => isSamePath(addressOfPath(path), [...address, id]));
            const Chevron = folded.has(model) ? ChevronRight : ChevronDown;
            const coupled =
              readers.length > 0
                ? `, coupled to ${readers.map((reader) => fullNameOf(models, reader)).join(", ")}`
                : "";
            return (
              <div
                key={model}
                role="row"
                aria-selected={isSelected}
                style={{ top: start }}
                className={`row ${reached.has(model) ? "is-lit" : ""} ${current?.to === model || current?.from === model ? "is-current" : ""}`}
              >
                <span role="rowheader" className="name" style={{ paddingLeft: depth * INDENT }}>
                  {isAtomic ? (
                    <span
                      className="imminent"
                      role="img"
                      aria-label={isImminent ? "imminent" : undefined}
                      aria-hidden={!isImminent}
                    >
                      {isImminent && "▸"}
                    </span>
                  ) : (
                    <button
                      className="fold"
                      aria-label={`Fold ${name}`}
                      aria-expanded={!folded.has(model)}
                      onClick={() => toggle(model)}
                    >
                      <Chevron />
                    </button>
                  )}
                  <button
                    className={`ellipsis ${role === undefined ? "" : "made"}`}
                    title={`${isAtomic ? "Simulator" : "Coordinator"} of ${fullNameOf(models, model)}${coupled}`}
                    onClick={() => selectBlockAt(addressOfPath(path))}
                  >
                    {name}
                  </button>
                </span>
                <Time seconds={lastTimes[model]} />
                <Time seconds={nextTimes[model]} />
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}

/** The coordinators and simulators, with their times at the cursor. */
export function ModelTree() {
  const position = useLocatedPosition();
  return position ? <Tree position={position} /> : <NoPosition what="the coordinators and simulators" />;
}

import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useId, useMemo, useRef, useState } from "react";
import { create } from "zustand";
import type { RunRow } from "../../run/sweep/rows";
import { cellText, columnsOf, type Order, sortedRows, statusText } from "./columns";
import type { Results } from "./results";

const ROW_HEIGHT = 24;
const PAGE_ROWS = 10;
const AS_PLANNED: Order = { column: 0, isDescending: false };

/** By the id of the results. It outlasts the table, which goes away while a run is open. */
const useOrders = create<Record<number, Order | undefined>>(() => ({}));

function toneOf({ status, hasBrokenLimit }: RunRow): string {
  if (status !== "finished" && status !== "stopped") return "error";
  return status === "stopped" || hasBrokenLimit ? "warning" : "muted";
}

interface Props {
  results: Results;
  units: Map<string, string>;
  onOpenRun: (row: RunRow) => void;
}

export function RunTable({ results: { id, heading, rows: planned, lastOpened }, units, onOpenRun }: Props) {
  const order = useOrders((orders) => orders[id] ?? AS_PLANNED);
  const first = planned.at(0);
  const columns = useMemo(() => columnsOf(heading, units, first), [heading, units, first]);
  const rows = useMemo(
    () => (order === AS_PLANNED ? planned : sortedRows(planned, columns[order.column], order.isDescending)),
    [planned, columns, order],
  );
  const [marked, setMarked] = useState(lastOpened);
  const place = rows.findIndex(({ index }) => index === marked);
  const markedId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- Only the React compiler minds, and it is not in use.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: 2 * ROW_HEIGHT,
  });
  const showMarked = useEffectEvent(() => place >= 0 && list.scrollToIndex(place, { align: "center" }));
  useEffect(() => void showMarked(), []);

  function sortBy(column: number): void {
    useOrders.setState({ [id]: { column, isDescending: column === order.column && !order.isDescending } });
    list.scrollToOffset(0);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || rows.length === 0) return;
    if (event.key === "Enter" && place >= 0) return onOpenRun(rows[place]);
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (move === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(rows.length - 1, place + move));
    setMarked(rows[next].index);
    list.scrollToIndex(next);
  }

  const items = list.getVirtualItems();
  const layout = {
    gridTemplateColumns: columns.map(({ width }, at) => (at < columns.length - 1 ? `${width}px` : "1fr")).join(" "),
    minWidth: columns.reduce((sum, { width }) => sum + width, 0),
  };
  return (
    <div
      className="run-table scroll"
      ref={scroller}
      role="grid"
      aria-label="Runs"
      aria-rowcount={rows.length + 1}
      aria-activedescendant={items.some(({ index }) => index === place) ? markedId : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div className="heads heading" role="row" aria-rowindex={1} style={layout}>
        {columns.map(({ title, isNumber }, at) => {
          const sort = at !== order.column ? undefined : order.isDescending ? "descending" : "ascending";
          return (
            <span key={at} role="columnheader" aria-sort={sort}>
              <button className={`row-button ${isNumber ? "number" : ""}`} title={title} onClick={() => sortBy(at)}>
                <span className="ellipsis">{title}</span>
                {sort && (order.isDescending ? <ArrowDown /> : <ArrowUp />)}
              </button>
            </span>
          );
        })}
      </div>
      <div style={{ height: list.getTotalSize() }} role="rowgroup">
        {items.map(({ index: at, start }) => (
          <div
            key={rows[at].index}
            id={at === place ? markedId : undefined}
            role="row"
            aria-rowindex={at + 2}
            aria-selected={at === place}
            style={{ ...layout, top: start }}
            onClick={() => onOpenRun(rows[at])}
          >
            {columns.map((column, key) => {
              const text = cellText(column, rows[at]);
              const look = column.isNumber ? "number" : column.cell === statusText ? toneOf(rows[at]) : "";
              return (
                <span
                  key={key}
                  role="gridcell"
                  className={`ellipsis ${look}`}
                  title={column.isNumber ? undefined : text}
                >
                  {text}
                </span>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}

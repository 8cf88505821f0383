import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useMemo, useRef } from "react";
import { create } from "zustand";
import { fullNameOf, notationOf, ROOT, type TraceMessage, type TraceWindow } from "../../run/debug/trace";
import { formatTime } from "../../text/quantities";
import { useDocument } from "../document/store";
import { selectBlockAt } from "../shell/navigation";
import { addressOfPath, isWithin, useLocatedPosition } from "./hooks";
import { Arrow, ColumnHeads, columnsOf } from "./MessageColumns";
import { NoPosition } from "./NoPosition";
import { goToTransition, moveTo, type Position, useDebugger } from "./store";

const ROW_HEIGHT = 24;
/** The view in columns has those that the messages this near the cursor need. */
const COLUMNS_REACH = 150;
const HEADS = ["kind", "from", "to", "port", "value", "what happens"];

const useMessageView = create(() => ({ filter: "", inColumns: false }));

function cellsOf({ models }: TraceWindow, message: TraceMessage): string[] {
  const { from, to, port = "", value = "", sentence } = message;
  return [notationOf(message), fullNameOf(models, from), fullNameOf(models, to), port, value, sentence];
}

/** The indexes of the messages that hold all the words. */
function matching(window: TraceWindow, filter: string): number[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  return window.messages.flatMap((message, index) => {
    const text = words.length > 0 ? cellsOf(window, message).join(" ").toLowerCase() : "";
    return words.every((word) => text.includes(word)) ? index : [];
  });
}

function Table({ position: { window, index: current } }: { position: Position }) {
  const { filter, inColumns } = useMessageView();
  const { messages, models } = window;
  const address = useDocument((state) => state.address);
  const selection = useDocument((state) => state.selection);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => matching(window, filter), [window, filter]);
  const currentRow = rows.findLastIndex((index) => index <= current);
  // oxlint-disable-next-line react/incompatible-library -- Only the React compiler minds, and it is not in use.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: 4 * ROW_HEIGHT,
    scrollPaddingStart: 2 * ROW_HEIGHT,
  });
  useEffect(() => list.scrollToIndex(Math.max(currentRow, 0)), [list, currentRow, rows]);

  const page = Math.floor((list.range?.startIndex ?? 0) / COLUMNS_REACH);
  const columns = useMemo(
    () =>
      columnsOf(
        rows.slice(Math.max(0, page - 1) * COLUMNS_REACH, (page + 2) * COLUMNS_REACH).map((index) => messages[index]),
      ),
    [rows, messages, page],
  );
  const isSelected = (model: number) =>
    model !== ROOT && [...selection.blocks].some((id) => isWithin(models[model].path, [...address, id]));

  function choose(index: number): void {
    const { from, to } = messages[index];
    const atomic = [to, from].find((model) => model !== ROOT && models[model].isAtomic);
    moveTo(window, index);
    if (atomic !== undefined) selectBlockAt(addressOfPath(models[atomic].path));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = { ArrowDown: currentRow + 1, ArrowUp: rows[currentRow] === current ? currentRow - 1 : currentRow }[
      event.key
    ];
    if (row === undefined) return;
    event.preventDefault();
    if (row >= 0 && row < rows.length) moveTo(window, rows[row]);
  }

  return (
    <div
      className={`messages scroll ${inColumns ? "in-columns" : ""}`}
      ref={scroller}
      role="grid"
      aria-label="Messages"
      aria-rowcount={rows.length + 1}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div className="row heading" role="row">
        <span role="columnheader" className="number">
          #
        </span>
        <span role="columnheader" className="number">
          time
        </span>
        {inColumns ? (
          <ColumnHeads columns={columns} models={models} />
        ) : (
          HEADS.map((head) => (
            <span key={head} role="columnheader">
              {head}
            </span>
          ))
        )}
      </div>
      <div style={{ height: list.getTotalSize() }} role="rowgroup">
        {list.getVirtualItems().map(({ index: row, start }) => {
          const [index, message] = [rows[row], messages[rows[row]]];
          const beginsInstant = row === 0 || messages[rows[row - 1]].time !== message.time;
          const marks = [
            beginsInstant && "begins-instant",
            index > current && "is-ahead",
            message.tie && "is-tie",
            (isSelected(message.from) || isSelected(message.to)) && "is-selected",
          ];
          return (
            <div
              key={index}
              role="row"
              aria-selected={index === current}
              className={`row ${marks.filter(Boolean).join(" ")}`}
              style={{ top: start }}
              onClick={() => choose(index)}
            >
              <span role="gridcell" className="number muted">
                {message.transition}
              </span>
              <span role="gridcell" className="number ellipsis">
                {beginsInstant && formatTime(message.time)}
              </span>
              {inColumns ? (
                <Arrow message={message} columns={columns} />
              ) : (
                cellsOf(window, message).map((text, column) => (
                  <span key={column} role="gridcell" className="ellipsis" title={text}>
                    {text}
                  </span>
                ))
              )}
            </div>
          );
        })}
      </div>
      {rows.length === 0 && (
        <p className="muted none">
          {filter ? "No message near the cursor has those words." : "This run has no messages."}
        </p>
      )}
    </div>
  );
}

/** The DEVS messages around the cursor. */
export function Messages() {
  const position = useLocatedPosition();
  return position ? <Table position={position} /> : <NoPosition what="the messages of the DEVS protocol" />;
}

export function MessageTools() {
  const { filter, inColumns } = useMessageView();
  const cause = useDebugger(({ position }) => {
    const upTo = position?.window.messages.slice(0, position.index + 1);
    return upTo?.findLast((message) => message.cause !== undefined)?.cause;
  });
  return (
    <>
      <input
        className="input message-filter"
        type="search"
        placeholder="Filter"
        aria-label="Filter the messages"
        value={filter}
        onChange={({ target }) => useMessageView.setState({ filter: target.value })}
      />
      <button
        className="button"
        disabled={cause === undefined}
        title="To the transition that sent this value, or that made this model due"
        onClick={() => void goToTransition(cause ?? 0)}
      >
        Go to cause
      </button>
      <button
        className="button"
        aria-pressed={inColumns}
        title="A column for each coordinator and simulator"
        onClick={() => useMessageView.setState({ inColumns: !inColumns })}
      >
        Columns
      </button>
    </>
  );
}

import "./output.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { TriangleAlert } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { type ConsoleLine, lineAt } from "../../run/record";
import { formatTime } from "../../text/quantities";
import { useRun } from "../run/store";
import { chooseBlock } from "../traces/selection";
import { setCursor, useView } from "../traces/view";
import { shortenedLine } from "./shortening";

const LINE_HEIGHT = 22;

function Lines({ lines, count }: { lines: readonly ConsoleLine[]; count: number }) {
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  // oxlint-disable-next-line react/incompatible-library -- Only the React compiler minds, and it is not in use.
  const list = useVirtualizer({ count, getScrollElement: () => scroller.current, estimateSize: () => LINE_HEIGHT });

  // Several lines can share an instant, so the cursor alone cannot say which was clicked.
  const [clicked, setClicked] = useState(-1);
  const marked = useView(({ cursor }) =>
    cursor === undefined ? -1 : lines[clicked]?.time === cursor ? clicked : lineAt(lines, cursor),
  );

  function choose(index: number): void {
    const { time, path } = lines[index];
    setClicked(index);
    setCursor(time);
    if (path.length > 0) chooseBlock(path);
  }

  // Follows new lines, until the user scrolls up.
  useEffect(() => {
    if (isAtEnd.current) list.scrollToIndex(count - 1);
  }, [list, count]);

  useEffect(() => {
    if (marked >= 0) list.scrollToIndex(marked);
  }, [list, marked]);

  return (
    <div
      className="console scroll mono"
      ref={scroller}
      role="log"
      aria-live="off"
      aria-label="Console"
      tabIndex={0}
      onScroll={({ currentTarget: box }) =>
        (isAtEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 2 * LINE_HEIGHT)
      }
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { time, path, text, level } = lines[index];
          return (
            <div
              key={index}
              className="line"
              aria-current={index === marked || undefined}
              data-index={index}
              ref={list.measureElement}
              style={{ top: start }}
              onClick={() => choose(index)}
            >
              <span className="muted number">{formatTime(time)}</span>
              <span className="muted ellipsis">{path.join("/")}</span>
              <span className={level === "warning" ? "warning" : ""}>
                {level === "warning" && <TriangleAlert aria-label="Warning" />}
                {shortenedLine(text)}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function ConsoleView() {
  const lines = useRun(({ record }) => record?.console);
  const count = useRun(({ record }) => record?.console.length ?? 0);
  if (!lines || count === 0) return <p className="empty">What code prints with console.log appears here.</p>;
  return <Lines lines={lines} count={count} />;
}

import "./output.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { TriangleAlert } from "lucide-react";
import { useEffect, useRef } from "react";
import type { ConsoleLine } from "../../run/record";
import { formatTime } from "../../text/quantities";
import { useRun } from "../run/store";
import { setCursor } from "../traces/view";

const LINE_HEIGHT = 22;

function Lines({ lines, count }: { lines: readonly ConsoleLine[]; count: number }) {
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  // eslint-disable-next-line react-hooks/incompatible-library -- Only the React compiler minds, and it is not in use.
  const list = useVirtualizer({ count, getScrollElement: () => scroller.current, estimateSize: () => LINE_HEIGHT });

  // Follows new lines, until the user scrolls up.
  useEffect(() => {
    if (isAtEnd.current) list.scrollToIndex(count - 1);
  }, [list, count]);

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
              data-index={index}
              ref={list.measureElement}
              style={{ top: start }}
              onClick={() => setCursor(time)}
            >
              <span className="muted number">{formatTime(time)}</span>
              <span className="muted ellipsis">{path.join("/")}</span>
              <span className={level === "warning" ? "warning" : ""}>
                {level === "warning" && <TriangleAlert aria-label="Warning" />}
                {text}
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

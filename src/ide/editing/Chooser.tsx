import { Command } from "cmdk";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import type { Point } from "../../shapes/geometry";
import { closePopup } from "./popups";

const SIZE = { width: 340, height: 380 };
const MARGIN = 8;

export interface Choice {
  key: string;
  content: ReactNode;
  help?: string;
  choose: () => void;
}

interface Props {
  label: string;
  placeholder: string;
  at?: Point;
  /** What matches the typed text, the best first. */
  search: (query: string) => Choice[];
  nothing: string;
}

function cornerFor(at: Point | undefined): { left: number; top: number } {
  const { left = 0, top = 0, width = innerWidth } = document.querySelector(".diagram")?.getBoundingClientRect() ?? {};
  const { x, y } = at ?? { x: left + (width - SIZE.width) / 2, y: top + MARGIN };
  return {
    left: Math.max(MARGIN, Math.min(x, innerWidth - SIZE.width - MARGIN)),
    top: Math.max(MARGIN, Math.min(y, innerHeight - SIZE.height - MARGIN)),
  };
}

/** A field over a list that narrows as the user types. */
export function Chooser({ label, placeholder, at, search, nothing }: Props) {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState("");
  const [corner] = useState(() => cornerFor(at));
  const choices = search(query);
  const current = choices.find(({ key }) => key === active) ?? choices.at(0);

  function onKeyDown(event: KeyboardEvent): void {
    if (!["Escape", "Tab", "Enter"].includes(event.key) || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (event.key === "Enter") current?.choose();
    else closePopup();
  }

  return createPortal(
    <div
      role="dialog"
      aria-label={label}
      className="chooser"
      style={{ ...corner, width: SIZE.width, maxHeight: SIZE.height }}
      // The field keeps the focus, so losing it means a click elsewhere.
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      onContextMenu={(event) => event.stopPropagation()}
    >
      <Command
        label={label}
        shouldFilter={false}
        loop
        value={current?.key ?? ""}
        onValueChange={setActive}
        onKeyDown={onKeyDown}
      >
        <Command.Input
          autoFocus
          className="input"
          placeholder={placeholder}
          value={query}
          onValueChange={(text) => (setQuery(text), setActive(""))}
          onBlur={closePopup}
        />
        <Command.List label="Matches">
          {choices.map(({ key, content, choose }) => (
            <Command.Item key={key} value={key} className="row-button" onSelect={choose}>
              {content}
            </Command.Item>
          ))}
        </Command.List>
        {(!current || current.help) && <p className="chooser-help muted">{current?.help ?? nothing}</p>}
      </Command>
    </div>,
    document.body,
  );
}

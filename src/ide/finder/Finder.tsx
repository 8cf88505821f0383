import "./finder.css";
import { Command } from "cmdk";
import { useState } from "react";
import { showDialog } from "../shell/dialog-store";
import type { Choice } from "./choices";

interface Props {
  label: string;
  placeholder: string;
  search: (query: string) => Choice[];
}

/** A field, and under it what matches. */
export function Finder({ label, placeholder, search }: Props) {
  const [query, setQuery] = useState("");
  const choices = search(query.trim());

  function choose({ perform }: Choice): void {
    showDialog(undefined);
    // After the dialog has given the focus back, so that the choice can take it.
    setTimeout(perform);
  }

  return (
    <Command className="finder" label={label} shouldFilter={false} loop>
      <Command.Input className="input" placeholder={placeholder} value={query} onValueChange={setQuery} autoFocus />
      <Command.List label="Matches">
        {choices.map((choice, index) => (
          <Command.Item
            key={`${query} ${index}`}
            value={`${query} ${index}`}
            className="row-button"
            onSelect={() => choose(choice)}
          >
            <span className="ellipsis spacer">{choice.title}</span>
            <span className="ellipsis muted">{choice.detail}</span>
          </Command.Item>
        ))}
      </Command.List>
      {query !== "" && choices.length === 0 && <p className="empty">Nothing matches.</p>}
    </Command>
  );
}

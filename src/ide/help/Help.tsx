import "./help.css";
import { Command } from "cmdk";
import { ArrowLeft, List, Maximize2, Minimize2, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import { IconButton } from "../shell/IconButton";
import { Hits } from "./Hits";
import { Page } from "./Page";
import { CONTENTS, goBack, showHelp, toggleHelp, useHelp } from "./store";

/** On closing, gives the focus back to where it was, unless the user has since put it elsewhere. */
function useFocusReturn(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    },
    [opener],
  );
}

/** The pages of docs/, with a search. */
export function Help() {
  const trail = useHelp((help) => help.trail);
  const [query, setQuery] = useState("");
  const [isWide, setWide] = useState(false);
  const isSearching = query.trim() !== "";
  useFocusReturn();
  useEffect(() => useHelp.subscribe(() => setQuery("")), []);

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key !== "Escape") return;
    if (isSearching) setQuery("");
    else toggleHelp();
  }

  return (
    <aside className={`help ${isWide ? "wide" : ""}`} aria-label="Manual" onKeyDown={onKeyDown}>
      <div className="dock-bar">
        <IconButton label="Back" icon={ArrowLeft} disabled={trail.length < 2} onClick={goBack} />
        <IconButton label="Contents" icon={List} onClick={() => showHelp(CONTENTS)} />
        <Command className="spacer" label="Search the manual" shouldFilter={false} vimBindings={false} loop>
          <Command.Input className="input" placeholder="Search the manual" value={query} onValueChange={setQuery} />
          <Command.List label="Matches" hidden={!isSearching}>
            {isSearching && <Hits query={query} />}
          </Command.List>
        </Command>
        <IconButton
          label={isWide ? "Put the manual beside the model" : "Give the manual the whole window"}
          icon={isWide ? Minimize2 : Maximize2}
          onClick={() => setWide(!isWide)}
        />
        <IconButton label="Close the manual" shortcut="F1" icon={X} onClick={toggleHelp} />
      </div>
      <Page visit={trail[trail.length - 1]} />
    </aside>
  );
}

import { useState } from "react";
import { applyEdit, select, useDocument } from "../document/store";
import { matchOf } from "../palette/search";
import { type Choice, Chooser } from "./Chooser";
import { closePopup } from "./popups";
import { connecting, type End, endsOf, isWired } from "./wiring";

const MOST_SHOWN = 100;

/** Asks for an output and then an input: of any block, or only of `from` and `to`. */
export function PortChooser({ from, to }: { from?: string; to?: string }) {
  const { outline, selection } = useDocument();
  const [source, setSource] = useState<End>();
  const [side, only] = source ? (["inputs", to] as const) : (["outputs", from] as const);

  function choose(end: End): void {
    if (!source) return setSource(end);
    closePopup();
    applyEdit(connecting(outline, source, end));
    select([end.id]);
  }

  function search(query: string): Choice[] {
    const wanted = query.trim().replaceAll(".", " ");
    const found = outline.blocks
      .filter(({ block }) => only === undefined || block.id === only)
      .flatMap(({ block }) => endsOf(outline, block.id, side))
      .map((end) => ({
        end,
        score: Math.max(...[end.id, `${end.id} ${end.port}`].map((name) => matchOf(name.replaceAll(".", " "), wanted))),
        isTaken: isWired(outline, end, side),
        isLikely: !source && selection.blocks.has(end.id),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score || +b.isLikely - +a.isLikely || +a.isTaken - +b.isTaken);
    return found.slice(0, MOST_SHOWN).map(({ end, isTaken }) => ({
      key: JSON.stringify(end),
      content: (
        <>
          <span className="ellipsis">
            {end.id} <span className="muted">{end.port}</span>
          </span>
          {isTaken && <span className="aside muted">wired</span>}
        </>
      ),
      choose: () => choose(end),
    }));
  }

  const label = source ? `Connect ${source.id} ${source.port} to an input` : "Connect from an output";
  return <Chooser key={side} label={label} placeholder={label} search={search} nothing="No port matches." />;
}

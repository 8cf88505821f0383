import type { Point } from "../../shapes/geometry";
import { BlockIcon } from "../palette/BlockIcon";
import { quickInsert, mayHavePorts, useEntries } from "../palette/entries";
import { searchEntries } from "../palette/search";
import { toDiagram } from "./canvas";
import { type Choice, Chooser } from "./Chooser";
import { closePopup } from "./popups";
import { type HeldEnd, opposite } from "./wiring";

export function QuickInsert({ at, held }: { at?: Point; held?: HeldEnd }) {
  const entries = useEntries().filter((entry) => !held || mayHavePorts(entry, opposite(held.side)));
  const search = (query: string) =>
    searchEntries(entries, query).map(({ entry, setting }): Choice => ({
      key: entry.key,
      help: entry.help,
      content: (
        <>
          <BlockIcon definition={entry.definition} />
          <span className="ellipsis">{entry.title}</span>
          <span className="aside ellipsis muted">{setting ? `${setting.label}: ${setting.text}` : entry.group}</span>
        </>
      ),
      choose: () => {
        closePopup();
        quickInsert(entry, { at: at && toDiagram(at), held, setting });
      },
    }));
  const placeholder = held ? `A block to wire to ${held.id}` : "A block, such as gain 5";
  return <Chooser label="Add a block" placeholder={placeholder} at={at} search={search} nothing="No block matches." />;
}

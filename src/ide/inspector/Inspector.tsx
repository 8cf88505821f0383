import "./inspector.css";
import { isSamePath } from "../../model/paths";
import { counted } from "../../text/wording";
import { useDocument } from "../document/store";
import { useProblems } from "../run/store";
import { COMMANDS, keyLabel } from "../shell/commands";
import { addressOf } from "../shell/navigation";
import { BlockForm } from "./BlockForm";
import { DiagramForm } from "./DiagramForm";

function SelectionSummary({ blocks, wires }: { blocks: number; wires: string[] }) {
  const { group, tidy, duplicate, flip, plotWire, measureWire, resetRoute, remove } = COMMANDS;
  const parts = [blocks > 0 && counted(blocks, "block"), wires.length > 0 && counted(wires.length, "wire")];
  return (
    <section>
      <h2>{parts.filter(Boolean).join(" and ")}</h2>
      {blocks === 0 && wires.length === 1 && <p className="mono">{wires[0]}</p>}
      <div>
        {[...(blocks > 0 ? [group, tidy, duplicate, flip] : [plotWire, measureWire, resetRoute]), remove].map(
          (command) => (
            <button key={command.label} className="row-button" onClick={command.perform}>
              <span className="ellipsis spacer">{command.label}</span>
              <span className="muted">{keyLabel(command)}</span>
            </button>
          ),
        )}
      </div>
    </section>
  );
}

export function Inspector() {
  const documentId = useDocument(({ id }) => id);
  const outline = useDocument((state) => state.outline);
  const selection = useDocument((state) => state.selection);
  const problems = useProblems();
  const blocks = outline.blocks.filter(({ block }) => selection.blocks.has(block.id));
  const wires = (outline.diagram.wires ?? []).flatMap(({ from, to }, index) =>
    selection.wires.has(index) ? [`${from} → ${to}`] : [],
  );
  const single = blocks.length === 1 ? blocks[0] : undefined;
  const address = single ? [...outline.address, single.block.id] : outline.address;
  const own = problems.filter((found) => isSamePath(addressOf(found), address));

  // The key gives each block's fields their own drafts.
  return (
    <div className="inspector scroll" key={JSON.stringify([documentId, address, single !== undefined])}>
      {single ? (
        <BlockForm outline={outline} outlined={single} problems={own} />
      ) : blocks.length + wires.length > 0 ? (
        <SelectionSummary blocks={blocks.length} wires={wires} />
      ) : (
        <DiagramForm outline={outline} problems={own} />
      )}
    </div>
  );
}

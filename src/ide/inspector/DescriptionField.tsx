import { changeDiagram, type DiagramRef, diagramAt } from "../../model/edits";
import { applyEdit, useDocument } from "../document/store";
import { TextField } from "./Field";

export function DescriptionField({ holder }: { holder: DiagramRef }) {
  const description = useDocument(({ model }) => diagramAt(model, holder)?.description ?? "");
  const describe = (text: string) =>
    changeDiagram(holder, (diagram) => (diagram.description = text.trim() || undefined));
  return (
    <div className="stacked">
      <TextField
        label="Description"
        style="prose"
        text={description}
        onCommit={(text) => applyEdit(describe(text), { isCosmetic: true })}
      />
    </div>
  );
}

import { ViewportPortal } from "@xyflow/react";
import { type KeyboardEvent, useState } from "react";
import { renameBlock } from "../../model/edits";
import type { SceneBlock } from "../diagram/scene";
import { applyEdit, select, useDocument } from "../document/store";
import { objectionToName } from "./naming";
import { closePopup, usePopup } from "./popups";

/** Edits a block's name where it is shown. */
export function RenameField({ block: { id, x, y, width, height } }: { block: SceneBlock }) {
  const outline = useDocument((state) => state.outline);
  const [text, setText] = useState(id);
  const name = text.trim();
  const refusal = objectionToName(outline, id, name);

  function finish(): void {
    // Closing the field takes the focus from it, which must not rename after all.
    if (!usePopup.getState().popup) return;
    closePopup();
    if (refusal !== undefined || name === id) return;
    applyEdit(renameBlock(outline.ref, id, name));
    select([name]);
  }

  function onKeyDown({ key, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing) return;
    if (key === "Escape") closePopup();
    else if (key === "Enter" && refusal === undefined) finish();
  }

  return (
    <ViewportPortal>
      <div className="rename-field nodrag nopan" style={{ left: x + width / 2, top: y + height + 2 }}>
        <input
          autoFocus
          className="input"
          aria-label={`New name of ${id}`}
          aria-invalid={refusal !== undefined}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onFocus={({ target }) => target.select()}
          onBlur={finish}
          onKeyDown={onKeyDown}
        />
        {refusal !== undefined && (
          <p role="alert" className="error">
            {refusal}
          </p>
        )}
      </div>
    </ViewportPortal>
  );
}

import "../shell/dialogs.css";
import "./files.css";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect } from "react";
import { watchStore } from "../document/storage";
import { IconButton } from "../shell/IconButton";
import { onDemand } from "../shell/on-demand";
import { closeMyModels, refreshMyModels, undoRemoval, useMyModels } from "./my-models";

const StoredRow = onDemand(async () => (await import("./StoredRow")).StoredRow);

export function MyModels() {
  const { isOpen, models, deleted, failure } = useMyModels();
  const lastDeleted = deleted.at(-1);
  useEffect(() => (isOpen ? watchStore(() => void refreshMyModels()) : undefined), [isOpen]);

  return (
    <Dialog.Root open={isOpen} onOpenChange={closeMyModels}>
      <Dialog.Portal>
        <Dialog.Overlay className="sheet-veil" />
        <Dialog.Content className="sheet my-models">
          <Dialog.Title>My models</Dialog.Title>
          {models.length === 0 ? (
            <p className="empty">A model appears here at its first edit.</p>
          ) : (
            <ul className="scroll" aria-label="Models">
              {models.map(([key, stored]) => (
                <StoredRow key={key} storeKey={key} stored={stored} />
              ))}
            </ul>
          )}
          <footer>
            <div aria-live="polite">
              {failure && <p className="error">{failure}</p>}
              {lastDeleted && (
                <p>
                  {`Deleted "${lastDeleted.name}". `}
                  <button className="link" onClick={() => void undoRemoval()}>
                    Undo
                  </button>
                </p>
              )}
            </div>
            <Dialog.Description className="muted">
              These are in this browser only, and go if its site data is cleared. Download what you must keep.
            </Dialog.Description>
          </footer>
          <IconButton label="Close" shortcut="Esc" icon={X} onClick={closeMyModels} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

import "./my-models.css";
import { useEffect } from "react";
import { watchStore } from "../document/storage";
import { refreshMyModels, undoRemoval, useMyModels } from "./my-models";
import { StoredRow } from "./StoredRow";

export default function MyModels() {
  const { models, deleted, failure } = useMyModels();
  const lastDeleted = deleted.at(-1);
  useEffect(() => watchStore(() => void refreshMyModels()), []);
  return (
    <>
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
        <p className="muted">
          These are in this browser only, and go if its site data is cleared. Download what you must keep.
        </p>
      </footer>
    </>
  );
}

import { Play } from "lucide-react";
import { useState } from "react";
import type { Note } from "../../model/document";
import { withParameters } from "../../model/overrides";
import { ModelError } from "../../model/problem";
import { inlineJson } from "../../model/write";
import { applyEdit, useDocument } from "../document/store";
import { rerun, run } from "../run/store";

/** Gives the model's parameters the action's values, and runs. */
export function NoteButton({ action: { label, set } }: { action: NonNullable<Note["action"]> }) {
  const [refusal, setRefusal] = useState<string>();
  const values = Object.entries(set);

  function perform(): void {
    const { model } = useDocument.getState();
    try {
      const changed = withParameters(model, new Map(values));
      if (inlineJson(changed.parameters) !== inlineJson(model.parameters ?? {})) applyEdit(() => changed);
    } catch (error) {
      if (error instanceof ModelError) return setRefusal(error.message);
      throw error;
    }
    setRefusal(undefined);
    // The label is the author's, so a press on it is no consent to run a model from outside.
    if (useDocument.getState().isForeign) rerun();
    else run();
  }

  const settings = values.map(([name, value]) => `${name} to ${inlineJson(value)}`).join(", ");
  return (
    <div className="note-action">
      <button className="link" title={settings ? `Sets ${settings}, and runs` : "Runs"} onClick={perform}>
        <Play />
        {label}
      </button>
      {refusal && (
        <p className="error" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}

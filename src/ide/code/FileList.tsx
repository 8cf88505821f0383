import "./files.css";
import { FileCode, Trash2 } from "lucide-react";
import { setFile } from "../../model/edits";
import { resolveFileName } from "../../model/file-names";
import { applyEdit, useDocument } from "../document/store";
import { TextField } from "../inspector/Field";
import { Refusal } from "../inspector/refusal";
import { CODE_FILE, DATA_FILE } from "../shell/choosing";
import { IconButton } from "../shell/IconButton";
import { openFile } from "../shell/workspace";

export function FileList() {
  const files = useDocument(({ model }) => model.files);
  const names = Object.keys(files ?? {}).sort();

  function add(typed: string): Refusal | void {
    const name = resolveFileName(
      [CODE_FILE, DATA_FILE].some((ending) => ending.test(typed.trim())) ? typed.trim() : `${typed.trim()}.ts`,
    );
    if (name === undefined) return new Refusal("A file must lie inside the model's folder.");
    if (names.includes(name)) return new Refusal(`There is already a file "${name}".`);
    applyEdit(setFile(name, ""));
    openFile(name);
  }

  return (
    <div className="files scroll">
      <ul>
        {names.map((name) => (
          <li key={name}>
            <button className="row-button" onClick={() => openFile(name)}>
              <FileCode className="muted" />
              <span className="mono ellipsis">{name}</span>
            </button>
            <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => applyEdit(setFile(name, undefined))} />
          </li>
        ))}
      </ul>
      <div className="stacked">
        <TextField
          label="New file"
          text=""
          placeholder="helpers.ts"
          help="Code files can import one another."
          onCommit={add}
        />
      </div>
    </div>
  );
}

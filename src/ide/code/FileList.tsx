import "./file-list.css";
import { ChevronRight, FileCode, FileSpreadsheet, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { setFile } from "../../model/edits";
import { heldFileName, resolveFileName } from "../../model/file-names";
import { CODE_FILE, DATA_FILE } from "../../model/folder";
import { applyEdit, useDocument } from "../document/store";
import { TextField } from "../inspector/Field";
import { Refusal } from "../inspector/refusal";
import { IconButton } from "../shell/IconButton";
import { closeFiles, openFile, useWorkspace } from "../shell/workspace";
import { renameFile } from "./renaming";

/** The name for a file that the user has typed, with `ending` if it has no known one. */
function nameFrom(typed: string, ending: string): string | Refusal {
  const text = typed.trim();
  const hasEnding = text.endsWith(ending) || CODE_FILE.test(text) || DATA_FILE.test(text);
  const name = resolveFileName(hasEnding ? text : text + ending);
  if (name === undefined) return new Refusal("A file must lie inside the model's folder.");
  if (/(^|\/)\.[^.]*$/.test(name)) return new Refusal("A file needs a name before its ending.");
  if (/["'<>:|?*]/.test(name)) return new Refusal(`A file's name cannot have any of " ' < > : | ? *.`);
  const isTaken = heldFileName(useDocument.getState().model.files, name) !== undefined;
  return isTaken ? new Refusal(`There is already a file "${name}".`) : name;
}

function add(typed: string): Refusal | void {
  const name = nameFrom(typed, ".ts");
  if (name instanceof Refusal) return name;
  applyEdit(setFile(name, ""));
  openFile(name);
}

function rename(old: string, typed: string): Refusal | void {
  const name = nameFrom(typed, /(\.tickloom)?\.[^./]+$/.exec(old)?.[0] ?? "");
  if (name instanceof Refusal) return name;
  const wasOpen = useWorkspace.getState().openFiles.includes(old);
  closeFiles((file) => file === old);
  applyEdit(renameFile(old, name));
  if (wasOpen) openFile(name, undefined, false);
}

function FileRow({ name, label }: { name: string; label: string }) {
  const [isRenaming, setRenaming] = useState(false);
  const Icon = DATA_FILE.test(name) ? FileSpreadsheet : FileCode;
  if (isRenaming) {
    return (
      <li
        className="stacked"
        ref={(row) => row?.querySelector("input")?.select()}
        onKeyDown={({ key }) => key === "Escape" && setRenaming(false)}
        onBlur={() => setRenaming(false)}
      >
        <TextField
          label="New name"
          text={name}
          help="A slash makes a folder."
          onCommit={(typed) => rename(name, typed)}
        />
      </li>
    );
  }
  return (
    <li className="file-row" onKeyDown={({ key }) => key === "F2" && setRenaming(true)}>
      <button className="row-button" onClick={() => openFile(name)}>
        <Icon className="muted" />
        <span className="mono ellipsis">{label}</span>
      </button>
      <IconButton label={`Rename ${name}`} shortcut="F2" icon={Pencil} onClick={() => setRenaming(true)} />
      <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => applyEdit(setFile(name, undefined))} />
    </li>
  );
}

/** The files whose names start with `path`: its folders first. */
function Folder({ path, names }: { path: string; names: readonly string[] }) {
  const inside = names.filter((name) => name.startsWith(path)).map((name) => name.slice(path.length));
  const folders = new Set(inside.filter((name) => name.includes("/")).map((name) => name.split("/")[0]));
  return (
    <ul>
      {[...folders].map((folder) => (
        <li key={`${folder}/`}>
          <details open>
            <summary className="row-button">
              <ChevronRight className="muted" />
              <span className="mono ellipsis">{folder}</span>
            </summary>
            <Folder path={`${path}${folder}/`} names={names} />
          </details>
        </li>
      ))}
      {inside
        .filter((name) => !name.includes("/"))
        .map((name) => (
          <FileRow key={name} name={path + name} label={name} />
        ))}
    </ul>
  );
}

export function FileList() {
  const files = useDocument(({ model }) => model.files);
  return (
    <div className="files scroll">
      <Folder path="" names={Object.keys(files ?? {}).sort()} />
      <div className="stacked">
        <TextField
          label="New file"
          text=""
          placeholder="helpers.ts"
          help="TypeScript, or MATLAB if it ends in .m."
          onCommit={add}
        />
      </div>
    </div>
  );
}

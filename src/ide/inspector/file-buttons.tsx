import type { Param } from "../../blocks/params";
import { freeName, setFile } from "../../model/edits";
import { heldFileName, resolveFileName } from "../../model/file-names";
import { checkBulk } from "../../model/folder";
import { applyEdit, useDocument } from "../document/store";
import { reportFailure } from "../files/announcing";
import { askForFiles, DATA_ENDINGS, textOf } from "../shell/choosing";
import { openCode } from "../shell/navigation";

export function CodeButton({ name, template }: { name: string; template: string }) {
  const file = resolveFileName(name);
  const exists = useDocument(({ model }) => heldFileName(model.files, name) !== undefined);
  if (!file) return null;
  function open(): void {
    if (!exists) applyEdit(setFile(file ?? name, template));
    openCode(name);
  }
  return (
    <button className="button outlined" aria-label={`${exists ? "Open" : "Create"} ${name}`} onClick={open}>
      {exists ? "Open" : "Create"}
    </button>
  );
}

export function NewFileButton({
  param: { label, suggested, template },
  onNamed,
}: {
  param: Param<unknown>;
  onNamed: (file: string) => void;
}) {
  function create(): void {
    const file = freeName(
      (suggested as string).replace(/\.ts$/, ""),
      Object.keys(useDocument.getState().model.files ?? {}),
      ".ts",
    );
    applyEdit(setFile(file, template));
    onNamed(file);
    openCode(file);
  }
  return (
    <button className="button outlined" aria-label={`Create a ${label.toLowerCase()}`} onClick={create}>
      Create
    </button>
  );
}

/** Takes a file from the disk into the model. One of the same name is replaced, which Undo takes back. */
export function ImportButton({ onNamed }: { onNamed: (file: string) => void }) {
  async function take(file: File): Promise<void> {
    try {
      checkBulk({ bytes: file.size }, file.name);
      applyEdit(setFile(file.name, await textOf(file)));
      onNamed(file.name);
    } catch (error) {
      reportFailure(error, `${file.name} could not be read`);
    }
  }
  return (
    <button
      className="button outlined import"
      onClick={() =>
        askForFiles({ accept: DATA_ENDINGS, multiple: false }, (files) => files.forEach((file) => void take(file)))
      }
    >
      Choose a CSV file…
    </button>
  );
}

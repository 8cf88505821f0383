import { setFile } from "../../model/edits";
import { DATA_FILE } from "../../model/folder";
import { isMatlabFile } from "../../model/matlab-values";
import { applyEdit, useDocument } from "../document/store";
import { MATLAB } from "./matlab";
import { monaco } from "./monaco";

// Each of the model's files has a text model, open or not, so that imports between them resolve.

const textModels = new Map<string, monaco.editor.ITextModel>();
/** The text that each was last known to share with the document, whose line endings may differ from Monaco's. */
const agreed = new Map<string, string>();
let isFollowing = false;

function create(name: string, text: string): void {
  const uri = monaco.Uri.from({ scheme: "file", path: `/${name.replace(/^\/+/, "")}` });
  const language = DATA_FILE.test(name) ? "plaintext" : isMatlabFile(name) ? MATLAB : "typescript";
  const textModel = monaco.editor.createModel(text, language, uri);
  textModel.onDidChangeContent(() => {
    if (isFollowing) return;
    agreed.set(name, textModel.getValue());
    applyEdit(setFile(name, textModel.getValue()), { gesture: `typing in ${name}` });
  });
  textModels.set(name, textModel);
}

function follow(files: Record<string, string> = {}, isAnotherModel = false): void {
  isFollowing = true;
  for (const [name, textModel] of textModels) {
    if (!isAnotherModel && Object.hasOwn(files, name)) continue;
    textModel.dispose();
    textModels.delete(name);
  }
  for (const [name, text] of Object.entries(files)) {
    const textModel = textModels.get(name);
    if (!textModel) create(name, text);
    else if (agreed.get(name) !== text) textModel.setValue(text);
    agreed.set(name, text);
  }
  isFollowing = false;
}

follow(useDocument.getState().model.files);
useDocument.subscribe(({ id, model }, before) => {
  if (model.files !== before.model.files) follow(model.files, id !== before.id);
});

export function textModelOf(file: string): monaco.editor.ITextModel | null {
  return textModels.get(file) ?? null;
}

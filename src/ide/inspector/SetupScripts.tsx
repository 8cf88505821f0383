import { X } from "lucide-react";
import { changeDiagram, diagramAt, type DiagramRef } from "../../model/edits";
import { resolveFileName } from "../../model/file-names";
import { isMatlabFile } from "../../model/matlab-values";
import { applyEdit, useDocument } from "../document/store";
import { IconButton } from "../shell/IconButton";
import { TextField } from "./Field";
import { CodeButton } from "./file-buttons";
import { Refusal } from "./refusal";

const TEMPLATE = '% Runs when a run starts. Any field can use its variables, as in "matlab: 2 * K".\n';

/** The MATLAB scripts of a diagram. A model without any MATLAB is not asked about them. */
export function SetupScripts({ holder }: { holder: DiagramRef }) {
  const scripts = useDocument(({ model }) => diagramAt(model, holder)?.setup) ?? [];
  const hasMatlab = useDocument(({ model }) => Object.keys(model.files ?? {}).some(isMatlabFile));
  if (scripts.length === 0 && !hasMatlab) return null;

  const change = (setup: string[]) =>
    applyEdit(changeDiagram(holder, (diagram) => (diagram.setup = setup.length > 0 ? setup : undefined)));

  function add(typed: string): Refusal | void {
    if (typed.trim() === "") return undefined;
    const file = resolveFileName(typed.trim().replace(/(\.m)?$/, ".m"));
    if (file === undefined) return new Refusal("A script must lie inside the model's folder.");
    return change([...scripts, file]);
  }

  return (
    <section>
      <h3 className="heading">Setup scripts</h3>
      {scripts.map((file, index) => (
        <div key={index} className="setup-script">
          <span className="mono ellipsis">{file}</span>
          <CodeButton name={file} template={TEMPLATE} />
          <IconButton label={`Do not run ${file}`} icon={X} onClick={() => change(scripts.toSpliced(index, 1))} />
        </div>
      ))}
      <TextField
        label="New script"
        text=""
        placeholder="setup.m"
        help="They run in order, when a run starts."
        onCommit={add}
      />
    </section>
  );
}

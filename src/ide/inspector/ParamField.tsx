import type { Param } from "../../blocks/params";
import type { Json } from "../../model/document";
import { freeName, setFile } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { heldFileName, resolveFileName } from "../../model/file-names";
import { isMatlabFile, isMatlabValue } from "../../model/matlab-values";
import type { Problem } from "../../model/problem";
import { matlabTemplate } from "../code/matlab-template";
import { applyEdit, useDocument } from "../document/store";
import { askForFiles, DATA_ENDINGS, textOf } from "../shell/choosing";
import { openCode } from "../shell/navigation";
import { CheckField, FieldFrame, TextField } from "./Field";
import { describeResult, fromFieldText, toFieldText } from "./field-text";
import { isListOfPairs, NetworkChoiceField, NetworkListField } from "./NetworkFields";
import { isListOfRows, TableField } from "./TableField";

interface Props {
  address: readonly string[];
  name: string;
  /** Its default is the one that holds with the block's preset. */
  param: Param<unknown>;
  /** As the document has it, and as it evaluates. */
  source: Json | undefined;
  value: unknown;
  /** Whether only a run can evaluate it. */
  isUnknown: boolean;
  problems: readonly Problem[];
  onChange: (change: (source: Json | undefined) => Json | undefined) => void;
}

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

function NewFileButton({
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
function ImportButton({ onNamed }: { onNamed: (file: string) => void }) {
  async function take(file: File): Promise<void> {
    applyEdit(setFile(file.name, await textOf(file)));
    onNamed(file.name);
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

/** The control that a param's kind calls for. */
export function ParamField({ address, name, param, source, value, isUnknown, problems, onChange }: Props) {
  const definitions = useDocument(({ model }) => model.definitions);
  const scope = useDocument(({ outline }) => outline.scope);
  const { label, unit, help, kind } = param;
  if (kind === "table" && isListOfRows(source)) {
    return (
      <TableField
        param={param}
        rows={source}
        problems={problems}
        onChange={(change) => onChange((rows) => change(isListOfRows(rows) ? (rows ?? []) : []))}
      />
    );
  }
  if (kind === "networks" && isListOfPairs(source)) {
    return (
      <NetworkListField
        {...{ address, problems }}
        rows={source}
        value={value as number[][]}
        onChange={(change) =>
          onChange((rows) => {
            const changed = change(isListOfPairs(rows) ? (rows ?? []) : []);
            return changed.length > 0 ? changed : undefined;
          })
        }
      />
    );
  }
  if (kind === "network" && (source === undefined || typeof source === "number")) {
    return <NetworkChoiceField {...{ address, param, problems }} number={Number(source ?? value)} />;
  }
  if (kind === "flag" && (source === undefined || typeof source === "boolean")) {
    return (
      <CheckField
        {...{ label, help, problems }}
        checked={value === true}
        onChange={(checked) => onChange(() => checked)}
      />
    );
  }
  const options = kind === "definition" ? Object.keys(definitions ?? {}) : param.options?.map(String);

  if (options && !isExpression(source) && !isMatlabValue(source)) {
    const chosen = toFieldText(source ?? param.default, param);
    return (
      <FieldFrame label={label} help={help} problems={problems}>
        {(props) => (
          <select
            {...props}
            className="input"
            value={chosen}
            onChange={({ target }) => onChange(() => target.value || undefined)}
          >
            {[...new Set([...(param.isOptional ? [""] : []), ...options, chosen])].map((option) => (
              <option key={option} value={option}>
                {option || "None"}
              </option>
            ))}
          </select>
        )}
      </FieldFrame>
    );
  }

  const type = { kind, unit, names: scope.known() };

  const field = (
    <TextField
      {...{ label, unit, help, problems }}
      style={kind === "any" || kind === "matrix" || kind === "formula" ? "long" : "mono"}
      text={toFieldText(source, type)}
      placeholder={toFieldText(param.default, param)}
      result={
        isExpression(source) && !isUnknown && problems.length === 0 && kind !== "formula"
          ? describeResult(value, unit)
          : undefined
      }
      action={
        (kind === "code" || kind === "data") &&
        (source !== undefined && !isUnknown && typeof value === "string" ? (
          <CodeButton
            name={value}
            template={isMatlabFile(value) ? matlabTemplate(value, name) : (param.template ?? "")}
          />
        ) : (
          param.isExtra && <NewFileButton param={param} onNamed={(file) => onChange(() => file)} />
        ))
      }
      onCommit={(text) => onChange(() => fromFieldText(text, type))}
    />
  );
  if (kind !== "data") return field;
  return (
    <>
      {field}
      <ImportButton onNamed={(file) => onChange(() => file)} />
    </>
  );
}

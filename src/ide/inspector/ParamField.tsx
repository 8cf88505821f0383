import type { Param } from "../../blocks/params";
import type { Json } from "../../model/document";
import { setFile } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { heldFileName, resolveFileName } from "../../model/file-names";
import type { Problem } from "../../model/problem";
import { applyEdit, useDocument } from "../document/store";
import { openCode } from "../shell/navigation";
import { CheckField, FieldFrame, TextField } from "./Field";
import { describeResult, fromFieldText, toFieldText } from "./field-text";
import { isListOfRows, TableField } from "./TableField";

interface Props {
  param: Param<unknown>;
  /** As the document has it, and as it evaluates. */
  source: Json | undefined;
  value: unknown;
  problems: readonly Problem[];
  onChange: (change: (source: Json | undefined) => Json | undefined) => void;
}

function CodeButton({ name, template }: { name: string; template: string }) {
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

/** The control that a param's kind calls for. */
export function ParamField({ param, source, value, problems, onChange }: Props) {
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

  if (options && !isExpression(source)) {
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

  return (
    <TextField
      {...{ label, unit, help, problems }}
      style={kind === "any" || kind === "matrix" ? "long" : "mono"}
      text={toFieldText(source, type)}
      placeholder={toFieldText(param.default, param)}
      result={isExpression(source) && problems.length === 0 ? describeResult(value, unit) : undefined}
      action={
        kind === "code" &&
        source !== undefined &&
        typeof value === "string" && <CodeButton name={value} template={param.template ?? ""} />
      }
      onCommit={(text) => onChange(() => fromFieldText(text, type))}
    />
  );
}

import type { Param } from "../../blocks/params";
import type { Json } from "../../model/document";
import { isExpression } from "../../model/expression/evaluate";
import { isMatlabFile, isMatlabValue } from "../../model/matlab-values";
import type { Problem } from "../../model/problem";
import { matlabTemplate } from "../code/matlab-template";
import { useDocument } from "../document/store";
import { CheckField, TextField } from "./Field";
import { describeResult, fromFieldText, toFieldText } from "./field-text";
import { CodeButton, ImportButton, NewFileButton } from "./file-buttons";
import { isListOfPairs, NetworkChoiceField, NetworkListField } from "./NetworkFields";
import { SelectField } from "./selects";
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
    const offered = new Set([...(param.isOptional ? [""] : []), ...options, chosen]);
    return (
      <SelectField
        {...{ label, help, problems, chosen }}
        options={Array.from(offered, (option) => [option, option || "None"])}
        onChoose={(option) => onChange(() => option || undefined)}
      />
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

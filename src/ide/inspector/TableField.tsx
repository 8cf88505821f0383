import { Plus, X } from "lucide-react";
import { useId } from "react";
import type { Param } from "../../blocks/params";
import { type Json, own, type Values } from "../../model/document";
import { freeName } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import type { Problem } from "../../model/problem";
import { useDocument } from "../document/store";
import { IconButton } from "../shell/IconButton";
import { useDraft } from "./draft";
import { ProblemLines } from "./Field";
import { fromFieldText, toFieldText } from "./field-text";

export function isListOfRows(source: Json | undefined): source is Values[] | undefined {
  const isRow = (row: Json) => typeof row === "object" && row !== null && !Array.isArray(row);
  return source === undefined || (Array.isArray(source) && source.every(isRow));
}

interface CellProps {
  label: string;
  column: Param<unknown>;
  source: Json | undefined;
  onChange: (source: Json | undefined) => void;
}

function Cell({ label, column, source, onChange }: CellProps) {
  const scope = useDocument(({ outline }) => outline.scope);
  const type = { kind: column.kind, unit: column.unit, names: scope.known() };
  const { control } = useDraft(toFieldText(source, type), (text) => onChange(fromFieldText(text, type)));
  const isWrong =
    source === undefined ? !column.isOptional : !isExpression(source) && column.read(source) === undefined;
  return (
    <input
      {...control}
      className="input"
      aria-label={label}
      title={`${column.label}. ${column.help}`}
      aria-invalid={isWrong}
    />
  );
}

interface Props {
  param: Param<unknown>;
  rows: Values[] | undefined;
  problems: readonly Problem[];
  /** Gets the rows as they are at that moment, since a cell can commit while another change is under way. */
  onChange: (change: (rows: Values[]) => Values[]) => void;
}

/** Each row has its name on a line of its own, and its other cells under the headings. */
export function TableField({ param: { label, help, noun, columns = {} }, rows = [], problems, onChange }: Props) {
  const id = useId();
  const [[key, naming], ...others] = Object.entries(columns);

  function add(): void {
    const suggested = others.flatMap(([name, column]) =>
      column.suggested === undefined ? [] : [[name, column.suggested] as const],
    );
    onChange((old) => {
      const taken = old.map((row) => row[key]).filter((name) => typeof name === "string");
      return [...old, { [key]: freeName(naming.suggested as string, taken), ...Object.fromEntries(suggested) }];
    });
  }

  function cell(index: number, [name, column]: [string, Param<unknown>]) {
    const change = (value: Json | undefined) =>
      onChange((old) =>
        old.map((row, place) => {
          const { [name]: _, ...rest } = row;
          return place !== index ? row : value === undefined ? rest : { ...row, [name]: value };
        }),
      );
    const cellLabel = `${column.label} of ${noun} ${index + 1}`;
    return <Cell key={name} label={cellLabel} column={column} source={own(rows[index], name)} onChange={change} />;
  }

  return (
    <div className="table-field" role="group" aria-labelledby={id}>
      <div className="line">
        <span id={id} className="spacer">
          {label}
        </span>
        <button className="button outlined" onClick={add}>
          <Plus /> Add a {noun}
        </button>
      </div>
      {rows.length > 0 && (
        <div className="cells muted" aria-hidden>
          {others.map(([name, column]) => (
            <span key={name}>{column.label}</span>
          ))}
        </div>
      )}
      {rows.map((_, index) => (
        <div key={index} className="row">
          <div className="line">
            {cell(index, [key, naming])}
            <IconButton
              label={`Remove ${noun} ${index + 1}`}
              icon={X}
              onClick={() => onChange((old) => old.toSpliced(index, 1))}
            />
          </div>
          <div className="cells">{others.map((column) => cell(index, column))}</div>
        </div>
      ))}
      {problems.length === 0 && rows.length > 0 && <p className="note muted">{help}</p>}
      <ProblemLines problems={problems} />
    </div>
  );
}

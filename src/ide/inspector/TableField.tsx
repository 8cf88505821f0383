import { Plus, X } from "lucide-react";
import { useId, useRef } from "react";
import { evaluatedFor, type Param } from "../../blocks/params";
import { type Json, own, type Values } from "../../model/document";
import { freeName } from "../../model/edits";
import type { Names } from "../../model/expression/evaluate";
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

function isValid(column: Param<unknown>, source: Json | undefined, names: Names): boolean {
  try {
    return source === undefined
      ? column.isOptional
      : column.read(evaluatedFor(column, source, names), names) !== undefined;
  } catch {
    // The block's problem says what is wrong with the expression.
    return false;
  }
}

function Cell({ label, column, source, onChange }: CellProps) {
  const scope = useDocument(({ outline }) => outline.scope);
  const type = { kind: column.kind, unit: column.unit, names: scope.known() };
  const { control } = useDraft(toFieldText(source, type), (text) => onChange(fromFieldText(text, type)));
  return (
    <input
      {...control}
      className={`input ${column.kind}`}
      aria-label={label}
      title={`${column.label}. ${column.help}`}
      aria-invalid={!isValid(column, source, scope)}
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

export function TableField({ param: { label, help, noun, columns = {} }, rows = [], problems, onChange }: Props) {
  const id = useId();
  const adder = useRef<HTMLButtonElement>(null);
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

  function remove(index: number): void {
    onChange((old) => old.toSpliced(index, 1));
    adder.current?.focus();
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
        <button className="button outlined" ref={adder} onClick={add}>
          <Plus /> Add a {noun}
        </button>
      </div>
      {rows.length > 0 && (
        <div
          className="cells"
          style={{
            gridTemplateColumns: [
              "20px",
              ...Object.values(columns).map(({ kind }) => `minmax(min-content, ${kind === "formula" ? 4 : 1}fr)`),
            ].join(" "),
          }}
        >
          <span />
          {Object.entries(columns).map(([name, column]) => (
            <span key={name} className="muted" aria-hidden>
              {column.label}
            </span>
          ))}
          {rows.map((_, index) => [
            <IconButton key="" label={`Remove ${noun} ${index + 1}`} icon={X} onClick={() => remove(index)} />,
            ...Object.entries(columns).map((column) => cell(index, column)),
          ])}
        </div>
      )}
      {problems.length === 0 && rows.length > 0 && <p className="note muted">{help}</p>}
      <ProblemLines problems={problems} />
    </div>
  );
}

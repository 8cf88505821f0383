import { RotateCcw, X } from "lucide-react";
import { own, type Values } from "../../model/document";
import { type DiagramRef, diagramAt, setParameter } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { NAME_PATTERN } from "../../model/expression/parse";
import { BrokenParameter, type ParameterScope } from "../../model/parameters";
import type { Problem } from "../../model/problem";
import { applyEdit, useDocument } from "../document/store";
import { IconButton } from "../shell/IconButton";
import { TextField } from "./Field";
import { describeResult, fromFieldText, toFieldText } from "./field-text";
import { Refusal } from "./refusal";

interface Props {
  /** The diagram or block that holds them. */
  holder: DiagramRef;
  scope: ParameterScope | undefined;
  problems: readonly Problem[];
  /** For a use of a definition: the parameters that there are, and that it can give other values. */
  defaults?: Values;
}

function resultOf(scope: ParameterScope | undefined, name: string): string | undefined {
  try {
    return scope && describeResult(scope.lookUp(name));
  } catch (error) {
    if (error instanceof BrokenParameter) return undefined;
    throw error;
  }
}

export function ParameterTable({ holder, scope, problems, defaults }: Props) {
  const parameters = useDocument(({ model }) => diagramAt(model, holder)?.parameters);
  const type = { kind: "any", names: scope?.known() } as const;

  function commit(name: string, text: string): Refusal | void {
    const value = fromFieldText(text, type);
    if (value === undefined && !defaults) return new Refusal("Give it a value.");
    applyEdit(setParameter(holder, name, value));
  }

  function add(text: string): Refusal | void {
    const [, name = "", value = ""] = /^\s*([^=]*?)\s*(?:=(.*))?$/.exec(text) ?? [];
    if (!NAME_PATTERN.test(name) || name === "__proto__")
      return new Refusal("Start with a name of letters, digits and _, as in h = 6 ms.");
    if (own(parameters, name) !== undefined) return new Refusal(`There is already a parameter "${name}".`);
    return commit(name, value.trim() || "0");
  }

  const names = Object.keys({ ...defaults, ...parameters });
  if (defaults && names.length === 0) return null;
  return (
    <section>
      <h3 className="heading">Parameters</h3>
      {names.map((name) => {
        const source = own(parameters, name);
        const remove = () => applyEdit(setParameter(holder, name, undefined));
        return (
          <TextField
            key={name}
            label={name}
            style="long"
            text={toFieldText(source, type)}
            placeholder={toFieldText(own(defaults, name), type)}
            result={isExpression(source ?? own(defaults, name)) ? resultOf(scope, name) : undefined}
            problems={problems.filter(({ parameter }) => parameter === name)}
            action={
              source !== undefined && (
                <IconButton
                  label={`${defaults ? "Reset" : "Remove"} ${name}`}
                  icon={defaults ? RotateCcw : X}
                  onClick={remove}
                />
              )
            }
            onCommit={(text) => commit(name, text)}
          />
        );
      })}
      {!defaults && (
        <TextField
          label="New parameter"
          text=""
          placeholder="h = 6 ms"
          help="Any field can then use it, as in =2*h."
          onCommit={add}
        />
      )}
    </section>
  );
}

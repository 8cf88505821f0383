import { RotateCcw, SlidersHorizontal, X } from "lucide-react";
import { Fragment } from "react";
import { type Json, own, type Values } from "../../model/document";
import { type DiagramRef, diagramAt, setParameter, setSlider } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { NAME_PATTERN } from "../../model/expression/parse";
import { BrokenParameter, type ParameterScope } from "../../model/parameters";
import type { Problem } from "../../model/problem";
import { applyEdit, useDocument } from "../document/store";
import { IconButton } from "../shell/IconButton";
import { TextField } from "./Field";
import { describeResult, fromFieldText, toFieldText } from "./field-text";
import { ParameterSlider } from "./ParameterSlider";
import { Refusal } from "./refusal";
import { rangeAround } from "./slider-range";
import { beginGesture, isTunedLive, slideTo } from "./tuning";

interface Props {
  /** The diagram or block that holds them. */
  holder: DiagramRef;
  scope: ParameterScope | undefined;
  problems: readonly Problem[];
  /** For a use of a definition: the parameters that there are, and that it can give other values. */
  defaults?: Values;
}

function valueOf(scope: ParameterScope | undefined, name: string): Json | undefined {
  try {
    return scope?.lookUp(name);
  } catch (error) {
    if (error instanceof BrokenParameter) return undefined;
    throw error;
  }
}

export function ParameterTable({ holder, scope, problems, defaults }: Props) {
  const parameters = useDocument(({ model }) => diagramAt(model, holder)?.parameters);
  const isTop = holder.definition === undefined && holder.ids.length === 0;
  const sliders = useDocument(({ model }) => (isTop ? model.sliders : undefined));
  const type = { kind: "any", names: scope?.known() } as const;

  function commit(name: string, text: string): Refusal | void {
    const value = fromFieldText(text, type);
    if (value === undefined && !defaults) return new Refusal("Give it a value.");
    if (isTop && typeof value === "number" && isTunedLive(name)) slideTo(name, value, beginGesture(name));
    else applyEdit(setParameter(holder, name, value));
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
        const [value, slider] = [valueOf(scope, name), own(sliders, name)];
        const number = typeof value === "number" && Number.isFinite(value) ? value : undefined;
        const toggleSlider = () =>
          applyEdit(setSlider(name, slider ? undefined : rangeAround(number ?? 0)), { isCosmetic: true });
        return (
          <Fragment key={name}>
            <TextField
              label={name}
              style="long"
              text={toFieldText(source, type)}
              placeholder={toFieldText(own(defaults, name), type)}
              result={
                value !== undefined && isExpression(source ?? own(defaults, name)) ? describeResult(value) : undefined
              }
              problems={problems.filter(({ parameter }) => parameter === name)}
              action={
                <>
                  {isTop && (slider !== undefined || number !== undefined) && (
                    <IconButton
                      label={slider ? `Remove the slider for ${name}` : `Add a slider for ${name}`}
                      icon={SlidersHorizontal}
                      data-on={slider !== undefined}
                      onClick={toggleSlider}
                    />
                  )}
                  {source !== undefined && (
                    <IconButton
                      label={`${defaults ? "Reset" : "Remove"} ${name}`}
                      icon={defaults ? RotateCcw : X}
                      onClick={remove}
                    />
                  )}
                </>
              }
              onCommit={(text) => commit(name, text)}
            />
            {slider && <ParameterSlider name={name} slider={slider} value={number} />}
          </Fragment>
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

import { type ReactNode, useState } from "react";
import { type Outline, type OutlinedBlock, outlineInside } from "../../compile/outline";
import { defaultOf } from "../../compile/read-params";
import { type Json, own } from "../../model/document";
import { blockRef, changeParam, freeName, inSequence, makeDefinition, renameBlock, setParam } from "../../model/edits";
import type { Problem } from "../../model/problem";
import { applyEdit, select, useDocument } from "../document/store";
import { objectionToName } from "../editing/naming";
import { showHelp } from "../help/store";
import { NetSection, Replacement, XySection } from "../shell/later-views";
import { BlockIcon } from "../palette/BlockIcon";
import { openBlock } from "../shell/navigation";
import { DescriptionField } from "./DescriptionField";
import { ProblemLines, TextField } from "./Field";
import { MemberList } from "./NetworkFields";
import { SetupScripts } from "./SetupScripts";
import { Refusal } from "./refusal";
import { ParameterTable } from "./ParameterTable";
import { ParamField } from "./ParamField";

interface Props {
  outline: Outline;
  outlined: OutlinedBlock;
  problems: readonly Problem[];
}

function SubsystemSection({ outline, outlined, problems }: Props) {
  const model = useDocument((state) => state.model);
  const { id } = outlined.block;
  const inside = outlineInside(model, outline, id);
  const isShared = outlined.params.definition !== undefined;
  const share = () => applyEdit(makeDefinition(outline.ref, id, freeName(id, Object.keys(model.definitions ?? {}))));
  return (
    <>
      <section className="buttons">
        <button className="button outlined" onClick={() => openBlock(outlined)}>
          Open
        </button>
        {!isShared && (
          <button className="button outlined" title="It then stands in the library, to be used again." onClick={share}>
            Make it a definition
          </button>
        )}
      </section>
      <ParameterTable
        holder={blockRef(outline.ref, id)}
        scope={inside?.scope}
        problems={problems}
        defaults={isShared ? (inside?.diagram.parameters ?? {}) : undefined}
      />
      {inside && <SetupScripts holder={inside.ref} />}
    </>
  );
}

function Fold({ title, startsOpen, children }: { title: string; startsOpen: boolean; children: ReactNode }) {
  const [open] = useState(startsOpen);
  return (
    <details open={open}>
      <summary className="heading">{title}</summary>
      {children}
    </details>
  );
}

/** A block's form, made from its definition. */
export function BlockForm(props: Props) {
  const { outline, outlined, problems } = props;
  const { block, definition, params } = outlined;
  const { ref } = outline;
  const fields = Object.entries(definition?.params ?? {}).filter(
    ([name, { appliesIf }]) => (appliesIf?.(params) ?? true) || problems.some(({ param }) => param === name),
  );
  const strays = definition ? Object.keys(block.params ?? {}).filter((name) => !own(definition.params, name)) : [];
  const isShownAtField = ({ param, parameter }: Problem) =>
    parameter !== undefined || fields.some(([name]) => name === param);

  const groups = [...new Set(fields.map(([, { group }]) => group))];
  // A param that is given wins over a preset, so choosing one empties those that it has values for.
  const clearedBy = (preset: Json | undefined) =>
    Object.keys((typeof preset === "string" && own(definition?.presetDefaults, preset)) || {}).map((name) =>
      setParam(ref, block.id, name, undefined),
    );
  const fieldOf = ([name, param]: (typeof fields)[number]) => (
    <ParamField
      key={name}
      name={name}
      isUnknown={outlined.unknown.includes(name)}
      address={[...outline.address, block.id]}
      param={{ ...param, default: definition && defaultOf(definition, name, params) }}
      source={own(block.params, name)}
      value={params[name]}
      problems={problems.filter((found) => found.param === name)}
      onChange={(change) =>
        applyEdit(
          inSequence(
            changeParam(ref, block.id, name, change),
            ...(name === "preset" ? clearedBy(change(undefined)) : []),
          ),
        )
      }
    />
  );

  function rename(typed: string): Refusal | void {
    const name = typed.trim();
    if (name === block.id) return;
    const objection = objectionToName(outline, block.id, name);
    if (objection !== undefined) return new Refusal(objection);
    applyEdit(renameBlock(ref, block.id, name));
    if (useDocument.getState().selection.blocks.has(block.id)) select([name]);
  }

  return (
    <>
      <section>
        <h2>
          {definition && <BlockIcon definition={definition} />}
          {definition?.title ?? "Unknown block"}
        </h2>
        {definition && (
          <p className="note muted">
            {definition.help}{" "}
            <button className="link" onClick={() => showHelp(`blocks#${definition.type}`)}>
              Manual
            </button>
          </p>
        )}
        <ProblemLines problems={problems.filter((found) => !isShownAtField(found))} />
        {strays.map((name) => (
          <button
            key={name}
            className="button outlined"
            onClick={() => applyEdit(setParam(ref, block.id, name, undefined))}
          >
            Remove “{name}”
          </button>
        ))}
        <TextField label="Name" style="plain" text={block.id} onCommit={rename} />
        {block.type === "placeholder" && <Replacement outline={outline} outlined={outlined} />}
        {outlined.isSound &&
          definition?.figures?.(params).map(({ label, text }) => (
            <dl key={label} className="figures">
              <dt>{label}</dt>
              <dd>{text}</dd>
            </dl>
          ))}
      </section>
      {definition?.network && <MemberList path={[...outline.path, block.id]} />}
      {block.type === "net" && <NetSection path={[...outline.path, block.id]} />}
      {block.type === "xyPlot" && (
        <XySection path={[...outline.path, block.id]} equalScales={params.equalScales === true} />
      )}
      {groups.map((group) => {
        const members = fields.filter(([, param]) => param.group === group);
        const section = (
          <section key="" className="params">
            {members.map(fieldOf)}
          </section>
        );
        const isInUse = members.some(([name]) => own(block.params, name) !== undefined);
        return group === undefined ? (
          section
        ) : (
          <Fold key={group} title={group} startsOpen={isInUse}>
            {section}
          </Fold>
        );
      })}
      {block.type === "subsystem" && <SubsystemSection {...props} />}
      <section>
        <DescriptionField holder={blockRef(ref, block.id)} />
      </section>
    </>
  );
}

import { X } from "lucide-react";
import { useId } from "react";
import type { Param } from "../../blocks/params";
import type { Network } from "../../compile/netlist";
import type { Json } from "../../model/document";
import type { Problem } from "../../model/problem";
import { isSamePath } from "../../model/paths";
import { canJoin, join, nameOf, useNetworks } from "../document/joining";
import { useAnalysis } from "../document/analysis";
import { useDocument } from "../document/store";
import { IconButton } from "../shell/IconButton";
import { selectBlockAt } from "../shell/navigation";
import { useDraft } from "./draft";
import { ProblemLines } from "./Field";
import { fromFieldText, toFieldText } from "./field-text";
import { ActionSelect, SelectField } from "./selects";

const MOST_MEMBERS = 50;

const titleOf = (network: Network) => `${nameOf(network)} (#${network.number})`;

export function isListOfPairs(source: Json | undefined): source is Json[][] | undefined {
  return (
    source === undefined || (Array.isArray(source) && source.every((row) => Array.isArray(row) && row.length === 2))
  );
}

function NodeCell({ label, source, onChange }: { label: string; source: Json; onChange: (source: Json) => void }) {
  const scope = useDocument(({ outline }) => outline.scope);
  const type = { kind: "number" as const, names: scope.known() };
  const { control } = useDraft(toFieldText(source, type), (text) => onChange(fromFieldText(text, type) ?? source));
  return <input {...control} className="input mono" aria-label={label} />;
}

interface ListProps {
  address: readonly string[];
  rows: Json[][] | undefined;
  /** What the rows evaluate to. */
  value: readonly (readonly number[] | undefined)[];
  problems: readonly Problem[];
  onChange: (change: (rows: Json[][]) => Json[][]) => void;
}

/** A kernel's networks. */
export function NetworkListField({ address, rows = [], value, problems, onChange }: ListProps) {
  const id = useId();
  const networks = useNetworks();
  const numbers = rows.map(([written], index) => value[index]?.[0] ?? written);
  const choices = networks
    .filter(({ number }) => !numbers.includes(number))
    .map((network) => ({ title: titleOf(network), choose: () => join(address, network) }));
  return (
    <div className="members" role="group" aria-labelledby={id}>
      <span id={id}>Networks</span>
      {rows.map(([written, node], index) => {
        const network = networks.find(({ number }) => number === numbers[index]);
        const name = network ? nameOf(network) : `network ${toFieldText(written, { kind: "number" })}`;
        return (
          <div className="line" key={index}>
            <span className="ellipsis spacer">{network ? titleOf(network) : name}</span>
            <span className="muted">node</span>
            <NodeCell
              label={`Node on ${name}`}
              source={node}
              onChange={(typed) => onChange((old) => old.with(index, [written, typed]))}
            />
            <IconButton label={`Leave ${name}`} icon={X} onClick={() => onChange((old) => old.toSpliced(index, 1))} />
          </div>
        );
      })}
      <ActionSelect label="Join a network" choices={choices} />
      {networks.length + rows.length === 0 && <p className="note muted">Add a network block to join it.</p>}
      <ProblemLines problems={problems} />
    </div>
  );
}

interface ChoiceProps {
  address: readonly string[];
  param: Param<unknown>;
  number: number;
  problems: readonly Problem[];
}

/** The one network of a `send` or `receive` block. Choosing one takes its next free node. */
export function NetworkChoiceField({ address, param: { label }, number, problems }: ChoiceProps) {
  const networks = useNetworks().filter(({ kind }) => kind !== "ultrasound");
  const choose = (chosen: string) =>
    networks.forEach((network) => String(network.number) === chosen && join(address, network));
  const options = networks.map((network) => [String(network.number), titleOf(network)] as const);
  if (!networks.some((network) => network.number === number)) options.unshift([String(number), `#${number}`]);
  const help = "Choosing one takes its next free node.";
  return <SelectField {...{ label, help, problems, options }} chosen={String(number)} onChoose={choose} />;
}

/** Who is on the network at this path, and a way to add another. */
export function MemberList({ path }: { path: readonly string[] }) {
  const parts = useAnalysis(({ netlist }) => netlist?.parts);
  const network = useNetworks().find(({ part }) => isSamePath(part.path, path));
  if (!network || !parts) return null;
  const members = [...network.stations.values()].flat().sort((a, b) => a.node - b.node);
  const joined = new Set(members.map(({ part }) => part));
  // Numbered copies need an expression for their nodes.
  const outsiders = parts.filter(
    (part) => canJoin(part, network) && !joined.has(part) && isSamePath(part.path, part.address),
  );
  return (
    <section className="members" aria-label="Members">
      <h3 className="heading">Members</h3>
      {members.slice(0, MOST_MEMBERS).map((member, index) => (
        <div className="line" key={index}>
          <span className="muted number">node {member.node}</span>
          <button className="link ellipsis" onClick={() => selectBlockAt(member.part.address)}>
            {nameOf(member)}
          </button>
        </div>
      ))}
      {members.length > MOST_MEMBERS && <p className="muted">and {members.length - MOST_MEMBERS} more</p>}
      {members.length === 0 && (
        <p className="note muted">Drag from the diamond on its top edge to a kernel, a send or a receive block.</p>
      )}
      <ActionSelect
        label="Add a block"
        choices={outsiders.map((part) => ({ title: nameOf({ part }), choose: () => join(part.address, network) }))}
      />
    </section>
  );
}

import { ChevronDown } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import type { ComponentProps } from "react";
import type { Problem } from "../../model/problem";
import { useAnalysis } from "../document/analysis";
import { MenuItem } from "../export/ExportMenu";
import { TextField } from "../inspector/Field";
import { SelectField } from "../inspector/selects";
import { useRun } from "../run/store";
import { choicesOf } from "./choices";
import { type Source, SOURCES } from "./edits";
import { titleOf } from "./wording";

const MOST_CHOICES = 300;

const EXAMPLES: Record<Source, string> = {
  signal: "plant.out",
  log: "cpu/error",
  task: "cpu/control",
  network: "bus",
  formula: "x^2 + 0.1*u^2",
};

interface ChoiceProps {
  label: string;
  chosen: string | undefined;
  options: readonly string[];
  help?: string;
  problems?: readonly Problem[];
  onChoose: (option: string) => void;
}

export function ChoiceField({ chosen = "", options, ...field }: ChoiceProps) {
  const offered = new Set([...options, chosen]);
  return <SelectField {...field} chosen={chosen} options={Array.from(offered, (name) => [name, titleOf(name)])} />;
}

export function KindField({ chosen, onChoose }: { chosen: Source; onChoose: (source: Source) => void }) {
  return <ChoiceField label="Source" chosen={chosen} options={SOURCES} onChoose={(kind) => onChoose(kind as Source)} />;
}

function Choices({ source, onChoose }: { source: Source; onChoose: (text: string) => void }) {
  const netlist = useAnalysis((analysis) => analysis.netlist);
  const record = useRun((run) => run.record);
  const choices = choicesOf(source, netlist, record);
  const needsRun = (source === "log" || source === "task") && !record;
  return (
    <>
      {choices.slice(0, MOST_CHOICES).map((choice, index) => (
        <MenuItem key={index} label={choice} onSelect={() => onChoose(choice)} />
      ))}
      {choices.length === 0 && (
        <Menu.Label className="heading">
          {needsRun ? `Run the model to list its ${source}s.` : `The model has no ${source}s.`}
        </Menu.Label>
      )}
      {choices.length > MOST_CHOICES && <Menu.Label className="heading">Type the name of any other.</Menu.Label>}
    </>
  );
}

/** A source, typed or picked from those that the model has. */
export function SourceField({ source, action, ...field }: { source: Source } & ComponentProps<typeof TextField>) {
  const label = `Choose: ${field.label}`;
  const picker = source !== "formula" && (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button icon" aria-label={label} title={`Choose a ${source}`}>
        <ChevronDown />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          <Choices source={source} onChoose={field.onCommit} />
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
  return (
    <TextField
      style="long"
      placeholder={EXAMPLES[source]}
      {...field}
      action={
        <>
          {picker}
          {action}
        </>
      }
    />
  );
}

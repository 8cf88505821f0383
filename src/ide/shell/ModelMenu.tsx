import { ChevronDown } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import { useState } from "react";
import { traceEventsJson } from "../../run/trace-events";
import { type Example, fetchExamples } from "../document/fetch-model";
import { listStored } from "../document/storage";
import { useDocument } from "../document/store";
import { useRun } from "../run/store";
import type { Command } from "./command";
import { COMMANDS, keyLabel } from "./commands";
import { download, downloadResults, openExample, openNew, openStored } from "./opening";

interface ItemProps {
  label: string;
  detail?: string;
  disabled?: boolean;
  onSelect: () => unknown;
}

function Item({ label, detail, ...rest }: ItemProps) {
  return (
    <Menu.Item className="row-button" {...rest}>
      <span className="ellipsis spacer">{label}</span>
      {detail && <span className="muted">{detail}</span>}
    </Menu.Item>
  );
}

function CommandItem({ command }: { command: Command }) {
  return <Item label={command.label} detail={keyLabel(command)} onSelect={command.perform} />;
}

function downloadTrace(): void {
  const { progress, record } = useRun.getState();
  if (progress && record) download(".trace.json", traceEventsJson(record, progress.time));
}

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function ModelMenu() {
  const name = useDocument(({ model }) => model.name || "Untitled");
  const hasResults = useRun(({ record }) => record !== undefined);
  const hasSchedules = useRun(({ record }) => record?.series.some(({ info }) => info.kind === "schedule"));
  const [examples, setExamples] = useState<Example[]>([]);
  const [stored, setStored] = useState<Awaited<ReturnType<typeof listStored>>>([]);

  function refresh(isOpening: boolean): void {
    if (!isOpening) return;
    void fetchExamples().then(setExamples);
    void listStored().then(setStored);
  }

  return (
    <Menu.Root onOpenChange={refresh} modal={false}>
      <Menu.Trigger className="button model-name" aria-label={`Model: ${name}`}>
        <span className="ellipsis">{name}</span>
        <ChevronDown className="muted" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" align="start" sideOffset={4}>
          <Item label="New model" onSelect={openNew} />
          <CommandItem command={COMMANDS.open} />
          <CommandItem command={COMMANDS.download} />
          <Item label="Download results" disabled={!hasResults} onSelect={downloadResults} />
          <Item label="Download trace for Perfetto" disabled={!hasSchedules} onSelect={downloadTrace} />
          <Menu.Separator />
          <CommandItem command={COMMANDS.selectAll} />
          <CommandItem command={COMMANDS.remove} />
          <Menu.Separator />
          <Menu.Label className="heading">Examples</Menu.Label>
          {examples.map((example) => (
            <Item key={example.name} label={example.title} onSelect={() => openExample(example.name)} />
          ))}
          {stored.length > 0 && <Menu.Separator />}
          {stored.length > 0 && <Menu.Label className="heading">Saved in this browser</Menu.Label>}
          {stored.map(([id, entry]) => (
            <Item key={id} label={entry.name} detail={WHEN.format(entry.savedAt)} onSelect={() => openStored(id)} />
          ))}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

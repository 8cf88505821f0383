import { ChevronDown, ChevronRight } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import { useDocument } from "../document/store";
import { MenuItem } from "../export/ExportMenu";
import type { Command } from "./command";
import { COMMAND_GROUPS, keyLabel } from "./commands";

const { Model, Results, ...SUBMENUS } = COMMAND_GROUPS;

let chosen: Command | undefined;

function itemsOf(commands: Record<string, Command>) {
  return Object.values(commands).map((command) => (
    <MenuItem key={command.label} label={command.label} keys={keyLabel(command)} onSelect={() => (chosen = command)} />
  ));
}

/** Only once the menu has closed, or it would take the focus back from what the command opens. */
function performChosen(): void {
  if (chosen) queueMicrotask(chosen.perform);
  chosen = undefined;
}

export function ModelMenu() {
  const name = useDocument(({ model }) => model.name || "Untitled");
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button model-name" aria-label={`Model: ${name}`}>
        <span className="ellipsis">{name}</span>
        <ChevronDown className="muted" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" align="start" sideOffset={4} onCloseAutoFocus={performChosen}>
          {itemsOf(Model)}
          <Menu.Separator />
          {itemsOf(Results)}
          <Menu.Separator />
          {Object.entries(SUBMENUS).map(([title, commands]) => (
            <Menu.Sub key={title}>
              <Menu.SubTrigger className="row-button">
                <span className="spacer">{title}</span>
                <ChevronRight className="muted" />
              </Menu.SubTrigger>
              <Menu.Portal>
                <Menu.SubContent className="menu" collisionPadding={8}>
                  {itemsOf(commands)}
                </Menu.SubContent>
              </Menu.Portal>
            </Menu.Sub>
          ))}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

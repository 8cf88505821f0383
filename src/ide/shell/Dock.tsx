import { Minimize2 } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { IconButton } from "./IconButton";
import { type DockName, toggleMaximised, useWorkspace } from "./workspace";

interface Props<Tab extends string> {
  name: DockName;
  label: string;
  tabs: { id: Tab; title: ReactNode }[];
  active: Tab;
  onChoose?: (tab: Tab) => void;
  tools?: ReactNode;
  /** Its active tab needs the whole window. */
  isFull?: boolean;
  children: ReactNode;
}

/** A panel with tabs. A double-click on a tab gives it the whole window, and gives that back. */
export function Dock<Tab extends string>({ name, label, tabs, active, onChoose, tools, isFull, children }: Props<Tab>) {
  const isMaximised = useWorkspace(({ maximised }) => maximised === name);
  const isCovered = useWorkspace(({ isExperimenting }) => isExperimenting && !isFull);
  const index = tabs.findIndex(({ id }) => id === active);
  // Tabs go by number, since Radix makes element ids of their values and a file's name can hold anything.
  return (
    <Tabs.Root asChild value={String(index)} onValueChange={(chosen) => onChoose?.(tabs[Number(chosen)].id)}>
      <section
        className={`dock dock-${name} ${isMaximised || isFull ? "maximised" : ""}`}
        aria-label={label}
        inert={isCovered}
      >
        <div className="dock-bar">
          <Tabs.List aria-label={label}>
            {tabs.map(({ id, title }, place) => (
              <Tabs.Trigger key={id} value={String(place)} onDoubleClick={() => isFull || toggleMaximised(name)}>
                {title}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {tools}
          {isMaximised && (
            <IconButton label="Restore the layout" icon={Minimize2} onClick={() => toggleMaximised(name)} />
          )}
        </div>
        <Tabs.Content className="dock-body" value={String(index)} tabIndex={-1}>
          {children}
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}

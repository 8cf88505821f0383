import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { onDemand } from "../shell/on-demand";
import { useHelp } from "./store";

const Help = onDemand(async () => (await import("./Help")).Help);

/** The manual has a column beside all other panels, so that its steps can be followed while it is open. */
export function WithHelp({ children }: { children: ReactNode }) {
  const isOpen = useHelp((help) => help.isOpen);
  return (
    <Group orientation="horizontal" className="with-help">
      <Panel id="workbench" minSize="30%">
        {children}
      </Panel>
      {isOpen && <Separator className="splitter" aria-label="Width of the manual" />}
      {isOpen && (
        <Panel id="manual" defaultSize={380} minSize={280} groupResizeBehavior="preserve-pixel-size">
          <Help />
        </Panel>
      )}
    </Group>
  );
}

import { DropdownMenu } from "radix-ui";
import { placeText } from "../../run/world/description";
import type { Point, Thing } from "../../run/world/layout";
import { formatDuration } from "../../text/quantities";
import { useAnalysis } from "../document/analysis";
import { applyEdit } from "../document/store";
import { selectBlockAt } from "../shell/navigation";
import { showDiagram } from "../shell/workspace";
import { destroy, faultsOf, kernelsOf, removeFaults } from "./faults";
import { useWorld } from "./store";

/** A thing as it was when it was clicked. */
export interface Opened {
  thing: Thing;
  at: Point;
  isDead: boolean;
  moves: boolean;
  time: number;
  button: HTMLElement;
}

export function ThingMenu({ opened, onClose }: { opened: Opened; onClose: () => void }) {
  const { thing, at, isDead, moves, button } = opened;
  const time = Number(opened.time.toPrecision(6));
  const netlist = useAnalysis((analysis) => analysis.netlist);
  const faults = netlist ? faultsOf(netlist, thing) : [];
  const { left, top, width, height } = button.getBoundingClientRect();

  function showBlock(): void {
    selectBlockAt((thing.blocks.at(0) ?? thing.placer).address);
    showDiagram();
  }

  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      {/* A real trigger opens on the press, which may be the start of a drag. */}
      <DropdownMenu.Trigger asChild>
        <span className="menu-anchor" aria-hidden style={{ left, top, width, height }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          side="right"
          align="start"
          sideOffset={4}
          aria-label={thing.name}
          aria-labelledby={undefined}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            button.focus();
          }}
        >
          <DropdownMenu.Label className="heading ellipsis">
            {thing.name} at {placeText(at)}
          </DropdownMenu.Label>
          {kernelsOf(thing).length > 0 && !isDead && (
            <DropdownMenu.Item className="row-button" onSelect={() => applyEdit(destroy(thing, time))}>
              Destroy at {formatDuration(time)}
            </DropdownMenu.Item>
          )}
          {faults.map((fault) => (
            <DropdownMenu.Item
              key={fault.path[0]}
              className="row-button"
              onSelect={() => applyEdit(removeFaults([fault]))}
            >
              Remove the fault at {formatDuration(Number(fault.params.time))}
            </DropdownMenu.Item>
          ))}
          {moves && (
            <DropdownMenu.Item className="row-button" onSelect={() => useWorld.setState({ followed: thing.key })}>
              Follow
            </DropdownMenu.Item>
          )}
          <DropdownMenu.Item className="row-button" onSelect={showBlock}>
            Show in the diagram
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

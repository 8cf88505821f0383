import { DropdownMenu as Menu } from "radix-ui";
import { Fragment } from "react";
import { create } from "zustand";
import type { OutlinedBlock } from "../../compile/outline";
import { isSamePath } from "../../model/paths";
import type { Breakpoint } from "../../run/debug/breakpoints";
import type { Series } from "../../run/record";
import { valueAt } from "../../run/statistics";
import { formatTime } from "../../text/quantities";
import { useDocument } from "../document/store";
import { useRun } from "../run/store";
import { COMMANDS, keyLabel } from "../shell/commands";
import { showTab } from "../shell/workspace";
import { useView } from "../traces/view";
import { askWhy } from "../why/ask";
import { addBreakpoint, describeBreakpoint, findEntry, toggleBreakpoint, useBreakpoints } from "./breakpoints";
import { runToTime } from "./store";

interface Choice {
  label: string;
  keys?: string;
  startsGroup?: boolean;
  choose: () => unknown;
}

type Click = Pick<MouseEvent, "clientX" | "clientY" | "preventDefault">;

const useMenu = create<{ open: { x: number; y: number; choices: Choice[] } | undefined }>(() => ({ open: undefined }));

function show(event: Click, choices: (Choice | false | undefined)[]): void {
  event.preventDefault();
  useMenu.setState({
    open: { x: event.clientX, y: event.clientY, choices: choices.filter((choice) => typeof choice === "object") },
  });
}

function breaking(breakpoint: Breakpoint): Choice {
  return {
    label: `${findEntry(breakpoint) ? "Do not break" : "Break"} ${describeBreakpoint(breakpoint)}`,
    choose: () => toggleBreakpoint(breakpoint),
  };
}

/** The level is then typed in the list. */
function crossing(label: string, path: readonly string[], column: number, level: number): Choice {
  return {
    label: `Break when ${label} crosses a level…`,
    choose() {
      addBreakpoint({ kind: "signal", path, column, level });
      showTab("bottom", "breakpoints");
    },
  };
}

/** Of a wider scope, the menu has the first ones and the one that was pointed at. */
const MOST_COLUMNS = 6;

function choicesFor(series: Series, time: number, isGroup: boolean, pointedAt: number | undefined): Choice[] {
  const { kind, path, name, node, columns } = series.info;
  if (kind === "schedule") {
    const own: Breakpoint =
      node === undefined
        ? { kind: "deadline", path, ...(!isGroup && { task: name }) }
        : { kind: "loss", path, ...(!isGroup && { node }) };
    const why = { label: `Why this ${node === undefined ? "job" : "frame"}?`, choose: () => askWhy({ series, time }) };
    return [...(isGroup ? [] : [why]), breaking(own), breaking({ kind: "block", path })];
  }
  if (kind !== "signal") return [breaking({ kind: "block", path })];
  const shown = [...columns.entries()].filter(([column]) => column < MOST_COLUMNS || column === pointedAt);
  return [
    ...shown.map(([column, { label }]) => ({
      label: `Why did ${label} change?`,
      choose: () => askWhy({ series, column, time }),
    })),
    ...shown.map(([column, { label }]) =>
      crossing(label, path, column, Number(Number(valueAt(series, column, time) ?? 0).toPrecision(3))),
    ),
  ];
}

/** For a right-click on the timeline. */
export function showDebugMenu(
  event: Click,
  { time, series, column, isGroup = false }: { time: number; series?: Series; column?: number; isGroup?: boolean },
): void {
  show(event, [
    { label: `Run to here, ${formatTime(time)}`, choose: () => runToTime(time) },
    { label: "Break at this time", choose: () => addBreakpoint({ kind: "time", time }) },
    ...(series ? choicesFor(series, time, isGroup, column) : []),
  ]);
}

const BLOCK_COMMANDS = ["rename", "duplicate", "flip", "rotate", "group", "saveToLibrary", "remove"] as const;

/** For a right-click on a block. Of numbered copies, it means the first. */
export function showBlockMenu(event: Click, { block, definition, params, ports }: OutlinedBlock): void {
  const editing = BLOCK_COMMANDS.map((name) => COMMANDS[name]);
  const path = [...useDocument.getState().outline.path, params.count === undefined ? block.id : `${block.id}1`];
  const { progress, netlist } = useRun.getState();
  const time = useView.getState().cursor ?? progress?.time;
  const part = netlist?.parts.find((other) => isSamePath(other.path, path));
  const isSubsystem = block.type === "subsystem";
  const hasModel =
    isSubsystem || definition?.create !== undefined || (part?.companions.length ?? 1) + (part?.states.length ?? 0) > 0;
  const signal = ports.outputs.at(0) ?? ports.inputs.at(0);
  show(event, [
    { label: "Show its state", choose: () => showTab("right", "state") },
    time !== undefined &&
      ports.outputs.length > 0 &&
      !isSubsystem && { label: "Why did its output change?", choose: () => askWhy({ path, time }) },
    hasModel && breaking({ kind: "block", path }),
    (isSubsystem || block.type === "kernel") && breaking({ kind: "deadline", path }),
    definition?.network && breaking({ kind: "loss", path }),
    signal && signal.kind !== "event" && !isSubsystem && !definition?.network && crossing(signal.name, path, 0, 0),
    ...editing.map((command, index) => ({
      label: command.label,
      keys: keyLabel(command),
      startsGroup: index === 0,
      choose: command.perform,
    })),
  ]);
}

export function DebugMenu() {
  const open = useMenu((menu) => menu.open);
  if (!open) return null;
  return (
    <Menu.Root open modal={false} onOpenChange={() => useMenu.setState({ open: undefined })}>
      <Menu.Trigger asChild>
        <span style={{ position: "fixed", left: open.x, top: open.y }} />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" align="start" collisionPadding={8} aria-label="Debug">
          {open.choices.map(({ label, keys, startsGroup, choose }, index) => (
            <Fragment key={index}>
              {startsGroup && <Menu.Separator />}
              <Menu.Item className="row-button" onSelect={() => void choose()}>
                <span className="ellipsis spacer">{label}</span>
                {keys && <span className="muted">{keys}</span>}
              </Menu.Item>
            </Fragment>
          ))}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

function concerns(breakpoint: Breakpoint, { info: { kind, path, name, node } }: Series): boolean {
  if (!("path" in breakpoint) || !isSamePath(breakpoint.path, path)) return false;
  if (breakpoint.kind === "deadline") return kind === "schedule" && (breakpoint.task ?? name) === name;
  return breakpoint.kind === "loss" ? (breakpoint.node ?? node) === node : breakpoint.kind === "signal";
}

export function BreakpointDot({ series }: { series: Series }) {
  const has = useBreakpoints(({ entries }) =>
    entries.some(({ breakpoint, isOn }) => isOn && concerns(breakpoint, series)),
  );
  return has && <span className="breakpoint-dot" role="img" aria-label="Has a breakpoint" />;
}

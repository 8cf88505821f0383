import {
  BookOpen,
  CircleHelp,
  type LucideIcon,
  Search,
  PanelBottom,
  PanelLeft,
  PanelRight,
  Pause,
  Play,
  Redo2,
  Square,
  Undo2,
} from "lucide-react";
import { transitionAt } from "../../run/debug/positions";
import { hasEnded } from "../../run/protocol";
import { formatNumber } from "../../text/quantities";
import { StepControls } from "../debugger/StepControls";
import { useDebugger } from "../debugger/store";
import { useDocument } from "../document/store";
import { SavingState } from "../files/SavingState";
import { ShareButton } from "../files/ShareButton";
import { setSpeed, stop, useRun } from "../run/store";
import type { Command } from "./command";
import { COMMANDS, keyLabel } from "./commands";
import { IconButton } from "./IconButton";
import { ModelMenu } from "./ModelMenu";
import { type Side, useSideToggle } from "./sides";

const SPEEDS = [Infinity, 100, 10, 1, 0.1, 0.01];

function RunControls() {
  const status = useRun(({ progress }) => progress?.status);
  const speed = useRun((run) => run.speed);
  const isRunning = status === "running";
  return (
    <>
      <button className="button primary" title={keyLabel(COMMANDS.runOrPause)} onClick={COMMANDS.runOrPause.perform}>
        {isRunning ? <Pause /> : <Play />}
        {isRunning ? "Pause" : "Run"}
      </button>
      <IconButton label="Stop" icon={Square} disabled={!status || hasEnded(status)} onClick={stop} />
      <StepControls />
      <select
        className="input"
        aria-label="Speed"
        value={speed}
        onChange={({ target }) => setSpeed(Number(target.value))}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option === Infinity ? "Full speed" : option === 1 ? "Real time" : `${option} × real time`}
          </option>
        ))}
      </select>
    </>
  );
}

function Clock() {
  const progress = useRun((run) => run.progress);
  const planned = useDocument(({ model, stopTime }) => stopTime ?? model.settings?.stopTime ?? Infinity);
  const position = useDebugger((state) => (state.position?.cursor === undefined ? undefined : state.position));
  const { stopTime = planned } = progress ?? {};
  const time = position?.cursor ?? progress?.time ?? 0;
  const transitions = position ? transitionAt(position.window, position.index) : (progress?.transitions ?? 0);
  return (
    <div className="clock mono">
      {time.toFixed(6).replace(/(\d{3})$/, " $1")} s
      <span className="muted">
        {` / ${stopTime === Infinity ? "open" : `${formatNumber(stopTime)} s`}  #${transitions.toLocaleString("en").replaceAll(",", " ")}`}
      </span>
      {progress && !hasEnded(progress.status) && (
        <div className="done" style={{ width: `${(100 * time) / (stopTime || 1)}%` }} />
      )}
    </div>
  );
}

interface CommandProps {
  command: Command;
  icon: LucideIcon;
  disabled?: boolean;
}

function CommandButton({ command, ...rest }: CommandProps) {
  return <IconButton label={command.label} shortcut={keyLabel(command)} onClick={command.perform} {...rest} />;
}

function HistoryButton({ stack, ...rest }: CommandProps & { stack: "past" | "future" }) {
  return <CommandButton {...rest} disabled={useDocument((state) => state[stack].length === 0)} />;
}

function SideButton({ side, label, icon }: { side: Side; label: string; icon: LucideIcon }) {
  const [isOpen, toggle] = useSideToggle(side);
  return <IconButton label={`${isOpen ? "Hide" : "Show"} the ${label}`} icon={icon} onClick={toggle} />;
}

export function TopBar() {
  return (
    <header className="top-bar">
      <div className="side">
        <h1>
          <img src="icon.svg" width={20} height={20} alt="" />
          <span>Tickloom</span>
        </h1>
        <ModelMenu />
        <SavingState />
        <div className="spacer" />
        <button className="button roomy" onClick={COMMANDS.examples.perform}>
          Examples
        </button>
        <div className="divider roomy" />
      </div>
      <RunControls />
      <div className="divider" />
      <Clock />
      <div className="side">
        <div className="spacer" />
        <ShareButton />
        <HistoryButton command={COMMANDS.undo} icon={Undo2} stack="past" />
        <HistoryButton command={COMMANDS.redo} icon={Redo2} stack="future" />
        <div className="divider" />
        <SideButton side="left" label="library" icon={PanelLeft} />
        <SideButton side="bottom" label="results" icon={PanelBottom} />
        <SideButton side="right" label="inspector" icon={PanelRight} />
        <div className="divider" />
        <CommandButton command={COMMANDS.palette} icon={Search} />
        <CommandButton command={COMMANDS.shortcuts} icon={CircleHelp} />
        <div className="roomy">
          <CommandButton command={COMMANDS.manual} icon={BookOpen} />
        </div>
      </div>
    </header>
  );
}

import { isError } from "../../model/problem";
import { useBreakpoints } from "../debugger/breakpoints";
import { Inspector } from "../inspector/Inspector";
import { ProblemList } from "../output/ProblemList";
import { Palette } from "../palette/Palette";
import { useIsOutOfDate, useProblems, useRun } from "../run/store";
import { Timeline } from "../traces/Timeline";
import { TimelineTools } from "../traces/TimelineTools";
import { Dock } from "./Dock";
import {
  BreakpointList,
  ConsoleView,
  FileList,
  Messages,
  MessageTools,
  MetricsPanel,
  ModelTree,
  StatePanel,
  Statistics,
  StatisticsTools,
  WhyPanel,
} from "./later-views";
import { showTab, useWorkspace } from "./workspace";

export function LeftDock() {
  const active = useWorkspace(({ tabs }) => tabs.left);
  const tabs = [
    { id: "blocks" as const, title: "Blocks" },
    { id: "model" as const, title: "Model" },
    { id: "files" as const, title: "Files" },
  ];
  return (
    <Dock name="left" label="Library" tabs={tabs} active={active} onChoose={(tab) => showTab("left", tab)}>
      {active === "blocks" ? <Palette /> : active === "model" ? <ModelTree /> : <FileList />}
    </Dock>
  );
}

function MetricsTitle() {
  const broken = useRun(({ progress }) => progress?.metrics?.filter(({ isBroken }) => isBroken).length ?? 0);
  const isShown = !useIsOutOfDate() && broken > 0;
  return (
    <>
      Metrics{" "}
      {isShown && (
        <span className="count error" title="Broken limits">
          {broken}
        </span>
      )}
    </>
  );
}

export function RightDock() {
  const active = useWorkspace(({ tabs }) => tabs.right);
  const tabs = [
    { id: "inspector" as const, title: "Inspector" },
    { id: "state" as const, title: "State" },
    { id: "why" as const, title: "Why?" },
    { id: "metrics" as const, title: <MetricsTitle /> },
  ];
  return (
    <Dock name="right" label="Inspector" tabs={tabs} active={active} onChoose={(tab) => showTab("right", tab)}>
      {active === "inspector" && <Inspector />}
      {active === "state" && <StatePanel />}
      {active === "why" && <WhyPanel />}
      {active === "metrics" && <MetricsPanel />}
    </Dock>
  );
}

function BreakpointsTitle() {
  const count = useBreakpoints(({ entries }) => entries.length);
  return <>Breakpoints {count > 0 && <span className="count">{count}</span>}</>;
}

function ConsoleTitle() {
  const lines = useRun(({ record }) => record?.console.length ?? 0);
  return <>Console {lines > 0 && <span className="count">{lines.toLocaleString("en")}</span>}</>;
}

function ProblemsTitle() {
  const problems = useProblems();
  const tone = problems.some(isError) ? "error" : problems.length > 0 ? "warning" : "";
  return (
    <>
      Problems <span className={`count ${tone}`}>{problems.length}</span>
    </>
  );
}

export function BottomDock() {
  const active = useWorkspace(({ tabs }) => tabs.bottom);
  const tabs = [
    { id: "timeline" as const, title: "Timeline" },
    { id: "messages" as const, title: "Messages" },
    { id: "statistics" as const, title: "Statistics" },
    { id: "console" as const, title: <ConsoleTitle /> },
    { id: "breakpoints" as const, title: <BreakpointsTitle /> },
    { id: "problems" as const, title: <ProblemsTitle /> },
  ];
  const tools =
    active === "timeline" ? (
      <TimelineTools />
    ) : active === "messages" ? (
      <MessageTools />
    ) : (
      active === "statistics" && <StatisticsTools />
    );
  return (
    <Dock
      name="bottom"
      label="Results"
      tabs={tabs}
      active={active}
      onChoose={(tab) => showTab("bottom", tab)}
      tools={tools}
    >
      {active === "timeline" && <Timeline />}
      {active === "messages" && <Messages />}
      {active === "statistics" && <Statistics />}
      {active === "breakpoints" && <BreakpointList />}
      {active === "console" && <ConsoleView />}
      {active === "problems" && <ProblemList />}
    </Dock>
  );
}

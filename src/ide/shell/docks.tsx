import { isError } from "../../model/problem";
import { FileList } from "../code/FileList";
import { Inspector } from "../inspector/Inspector";
import { ConsoleView } from "../output/ConsoleView";
import { ProblemList } from "../output/ProblemList";
import { Palette } from "../palette/Palette";
import { useProblems, useRun } from "../run/store";
import { Statistics, StatisticsTools } from "../statistics/Statistics";
import { Timeline } from "../traces/Timeline";
import { TimelineTools } from "../traces/TimelineTools";
import { Dock } from "./Dock";
import { showTab, useWorkspace } from "./workspace";

export function LeftDock() {
  const active = useWorkspace(({ tabs }) => tabs.left);
  const tabs = [
    { id: "blocks" as const, title: "Blocks" },
    { id: "files" as const, title: "Files" },
  ];
  return (
    <Dock name="left" label="Library" tabs={tabs} active={active} onChoose={(tab) => showTab("left", tab)}>
      {active === "blocks" ? <Palette /> : <FileList />}
    </Dock>
  );
}

export function RightDock() {
  return (
    <Dock name="right" label="Inspector" tabs={[{ id: "inspector", title: "Inspector" }]} active="inspector">
      <Inspector />
    </Dock>
  );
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
    { id: "statistics" as const, title: "Statistics" },
    { id: "console" as const, title: <ConsoleTitle /> },
    { id: "problems" as const, title: <ProblemsTitle /> },
  ];
  const tools = active === "timeline" ? <TimelineTools /> : active === "statistics" && <StatisticsTools />;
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
      {active === "statistics" && <Statistics />}
      {active === "console" && <ConsoleView />}
      {active === "problems" && <ProblemList />}
    </Dock>
  );
}

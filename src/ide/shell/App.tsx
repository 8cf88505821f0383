import "./shell.css";
import { ReactFlowProvider } from "@xyflow/react";
import { CircleAlert, X } from "lucide-react";
import { type DragEvent, useEffect } from "react";
import { useVisit } from "../experiments/visit-store";
import { Announcements } from "../files/Announcements";
import { MyModels } from "../files/MyModels";
import { placed } from "../files/reading";
import { WithHelp } from "../help/WithHelp";
import { linkTimeline } from "../traces/linking";
import { overlayFiles } from "../traces/overlaying";
import { DATA_FILE } from "./choosing";
import { HitBanner } from "../debugger/Banners";
import { CrashGuard } from "./CrashGuard";
import { IconButton } from "./IconButton";
import { VisitBanner } from "./later-views";
import { openDropped, openFiles, openSweep } from "./opening";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";
import { Workbench } from "./Workbench";
import { useWorkspace } from "./workspace";

function Notice() {
  const notice = useWorkspace((workspace) => workspace.notice);
  if (notice === undefined) return null;
  return (
    <div className="notice" role="alert">
      <CircleAlert className="error" />
      <p>{notice}</p>
      <IconButton label="Dismiss" icon={X} onClick={() => useWorkspace.setState({ notice: undefined })} />
    </div>
  );
}

const isMeantAsRuns = ({ name }: File) => useWorkspace.getState().isExperimenting || /(^|\.)runs\.csv$/.test(name);

function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  const files = [...event.dataTransfer.files];
  const plot = (event.target as Element).closest(".track.plot")?.getAttribute("data-track") ?? undefined;
  const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some(({ isDirectory }) => isDirectory)) void openDropped(entries);
  else if (files.length === 1 && DATA_FILE.test(files[0].name) && isMeantAsRuns(files[0]))
    void openSweep(files.map(placed));
  else if (files.every(({ name }) => DATA_FILE.test(name))) void overlayFiles(files, plot);
  else void openFiles(files);
}

export function App() {
  const isVisiting = useVisit(({ visit }) => visit !== undefined);
  useEffect(() => linkTimeline(), []);
  return (
    <ReactFlowProvider>
      <div className="app" onDragOver={takeFiles} onDrop={takeFiles}>
        <TopBar />
        <Notice />
        <Announcements />
        <MyModels />
        {isVisiting && <VisitBanner />}
        <HitBanner />
        <CrashGuard>
          <WithHelp>
            <Workbench />
          </WithHelp>
        </CrashGuard>
        <StatusBar />
      </div>
    </ReactFlowProvider>
  );
}

import "./shell.css";
import { ReactFlowProvider } from "@xyflow/react";
import { CircleAlert, X } from "lucide-react";
import { useEffect } from "react";
import { HitBanner } from "../debugger/Banners";
import { useVisit } from "../experiments/visit-store";
import { Announcements } from "../files/Announcements";
import { WithHelp } from "../help/WithHelp";
import { linkTimeline } from "../traces/linking";
import { CrashGuard } from "./CrashGuard";
import { Dialogs } from "./Dialogs";
import { takeFiles } from "./dropping";
import { IconButton } from "./IconButton";
import { VisitBanner } from "./later-views";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";
import { Workbench } from "./Workbench";
import { showNotice, useWorkspace } from "./workspace";

function Notice() {
  const notice = useWorkspace((workspace) => workspace.notice);
  if (notice === undefined) return null;
  return (
    <div className="notice" role="alert">
      <CircleAlert className="error" />
      <p>{notice}</p>
      <IconButton label="Dismiss" icon={X} onClick={() => showNotice()} />
    </div>
  );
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
        <CrashGuard>
          <Dialogs />
        </CrashGuard>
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

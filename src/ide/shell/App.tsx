import "./shell.css";
import { ReactFlowProvider } from "@xyflow/react";
import { CircleAlert, X } from "lucide-react";
import type { DragEvent } from "react";
import { CrashGuard } from "./CrashGuard";
import { IconButton } from "./IconButton";
import { openFiles } from "./opening";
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

function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") void openFiles([...event.dataTransfer.files]);
}

export function App() {
  return (
    <ReactFlowProvider>
      <div className="app" onDragOver={takeFiles} onDrop={takeFiles}>
        <TopBar />
        <Notice />
        <CrashGuard>
          <Workbench />
        </CrashGuard>
        <StatusBar />
      </div>
    </ReactFlowProvider>
  );
}

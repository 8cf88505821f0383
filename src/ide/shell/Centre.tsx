import { Columns2, X } from "lucide-react";
import { lazy, Suspense } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { own } from "../../model/document";
import { DiagramView } from "../diagram/DiagramView";
import { useDocument } from "../document/store";
import { useSweeping } from "../experiments/stores";
import { Dock } from "./Dock";
import { IconButton } from "./IconButton";
import { Experiments } from "./later-views";
import {
  closeFiles,
  openFile,
  showDiagram,
  showExperiments,
  showWorld,
  toggleSplit,
  toggleWorldBeside,
  useWorkspace,
} from "./workspace";

const CodeEditor = lazy(() => import("../code/CodeEditor"));
const World = lazy(() => import("../world/World"));

/** No file has an empty name, or just slashes. */
const DIAGRAM_TAB = { id: "", title: "Diagram" };
const WORLD_TAB = { id: "/", title: "World" };
const EXPERIMENTS_TAB = { id: "//", title: <ExperimentsTitle /> };
const SHOW_TAB = new Map([
  [DIAGRAM_TAB.id, showDiagram],
  [WORLD_TAB.id, showWorld],
  [EXPERIMENTS_TAB.id, showExperiments],
]);

function ExperimentsTitle() {
  const percent = useSweeping(({ sweeping }) => sweeping && Math.floor((100 * sweeping.done) / sweeping.total));
  return <>Experiments {percent !== undefined && <span className="count">{percent}%</span>}</>;
}

/** The diagram, the world and the open files: as tabs of one panel, or side by side. */
export function Centre() {
  const { openFiles, activeFile, isCodeInFront, isSplit, isWorldBeside, isExperimenting, picture } = useWorkspace();
  const isWorldInFront = picture === "world" && !isWorldBeside && !isExperimenting;
  // Undo can take away a file that is open.
  const files = useDocument(({ model }) => model.files);
  const fileTabs = openFiles.filter((file) => own(files, file) !== undefined).map((id) => ({ id, title: id }));
  const file = (fileTabs.find(({ id }) => id === activeFile) ?? fileTabs.at(-1))?.id;
  const isBeside = isSplit && file !== undefined;
  const isOver = !isSplit && isCodeInFront && file !== undefined && !isExperimenting;
  const pictureTab = isExperimenting ? EXPERIMENTS_TAB : isWorldInFront ? WORLD_TAB : DIAGRAM_TAB;

  const editor = file !== undefined && (
    <Suspense fallback={<p className="empty">Loading the editor…</p>}>
      <CodeEditor file={file} />
    </Suspense>
  );
  const world = (
    <div className="layer">
      <Suspense>
        <World />
      </Suspense>
    </div>
  );
  const worldTools = (
    <IconButton
      label="World beside the diagram"
      icon={Columns2}
      aria-pressed={isWorldBeside}
      onClick={toggleWorldBeside}
    />
  );
  const codeTools = (
    <>
      <IconButton label="Code beside the diagram" icon={Columns2} aria-pressed={isSplit} onClick={toggleSplit} />
      <IconButton label={`Close ${file}`} icon={X} onClick={() => closeFiles((open) => open === file)} />
    </>
  );

  return (
    <Group orientation="horizontal">
      <Panel id="diagram" minSize={160}>
        <Dock
          name="centre"
          label="Editor"
          tabs={[DIAGRAM_TAB, ...(isWorldBeside ? [] : [WORLD_TAB]), EXPERIMENTS_TAB, ...(isSplit ? [] : fileTabs)]}
          active={isOver ? file : pictureTab.id}
          onChoose={(tab) => (SHOW_TAB.get(tab) ?? openFile)(tab)}
          isFull={isExperimenting}
          tools={isOver ? codeTools : isWorldInFront && worldTools}
        >
          <div className="layer" inert={isOver || isWorldInFront || isExperimenting}>
            <DiagramView />
          </div>
          {!isOver && isWorldInFront && world}
          {isExperimenting && <Experiments />}
          {isOver && <div className="layer">{editor}</div>}
        </Dock>
      </Panel>
      {isWorldBeside && <Separator className="splitter" aria-label="Width of the world" />}
      {isWorldBeside && (
        <Panel id="world" minSize={160}>
          <Dock name="world" label="World" tabs={[WORLD_TAB]} active={WORLD_TAB.id} tools={worldTools}>
            {world}
          </Dock>
        </Panel>
      )}
      {isBeside && <Separator className="splitter" aria-label="Width of the code" />}
      {isBeside && (
        <Panel id="code" minSize={160}>
          <Dock
            name="code"
            label="Code"
            tabs={fileTabs}
            active={file}
            onChoose={(tab) => openFile(tab)}
            tools={codeTools}
          >
            {editor}
          </Dock>
        </Panel>
      )}
    </Group>
  );
}

import { create } from "zustand";
import { preferences } from "./preferences";
import { openSide } from "./sides";

export type DockName = "left" | "centre" | "world" | "code" | "right" | "bottom";

interface Workspace {
  tabs: {
    left: "blocks" | "model" | "files";
    right: "inspector" | "metrics" | "state" | "why";
    bottom: "timeline" | "messages" | "statistics" | "console" | "breakpoints" | "problems";
  };
  openFiles: string[];
  activeFile: string | undefined;
  /** Which of the two stands for the model in the centre. */
  picture: "diagram" | "world";
  /** Whether the code is in front of that, when they are not side by side. */
  isCodeInFront: boolean;
  /** The Experiments view then has the whole window, until any other view is asked for. */
  isExperimenting: boolean;
  isSplit: boolean;
  /** The world then has a panel of its own. */
  isWorldBeside: boolean;
  /** A new object for each request, so that the same line can be asked for twice. */
  wantedLine: { line: number; takesFocus: boolean } | undefined;
  maximised: DockName | undefined;
  /** Says what went wrong outside the model, until it is dismissed. */
  notice: string | undefined;
}

export const useWorkspace = create<Workspace>(() => ({
  tabs: { left: "blocks", right: "inspector", bottom: "timeline" },
  openFiles: [],
  activeFile: undefined,
  picture: "diagram",
  isCodeInFront: false,
  isExperimenting: false,
  isSplit: preferences.getItem("split") === "true",
  isWorldBeside: false,
  wantedLine: undefined,
  maximised: undefined,
  notice: undefined,
}));

type Tabs = Workspace["tabs"];

export function showTab<Dock extends keyof Tabs>(
  dock: Dock,
  tab: Tabs[Dock],
  { unless = [] }: { unless?: Tabs[Dock][] } = {},
): void {
  useWorkspace.setState(({ tabs }) => ({
    tabs: unless.includes(tabs[dock]) ? tabs : { ...tabs, [dock]: tab },
    isExperimenting: false,
  }));
  openSide(dock);
}

export function openFile(file: string, line?: number, takesFocus = true): void {
  useWorkspace.setState(({ openFiles, maximised }) => ({
    openFiles: openFiles.includes(file) ? openFiles : [...openFiles, file],
    activeFile: file,
    isCodeInFront: true,
    isExperimenting: false,
    wantedLine: line === undefined ? undefined : { line, takesFocus },
    maximised: maximised === "centre" || maximised === "code" ? maximised : undefined,
  }));
}

export function closeFiles(isClosed: (file: string) => boolean): void {
  useWorkspace.setState(({ openFiles, activeFile, isCodeInFront }) => {
    const kept = openFiles.filter((file) => !isClosed(file));
    return {
      openFiles: kept,
      activeFile: kept.find((file) => file === activeFile) ?? kept.at(-1),
      isCodeInFront: isCodeInFront && kept.length > 0,
    };
  });
}

export function showDiagram(): void {
  useWorkspace.setState({ picture: "diagram", isCodeInFront: false, isExperimenting: false });
}

export function showWorld(): void {
  useWorkspace.setState({ picture: "world", isCodeInFront: false, isExperimenting: false });
}

export function showExperiments(): void {
  useWorkspace.setState({ isExperimenting: true, maximised: undefined });
}

export function toggleSplit(): void {
  useWorkspace.setState(({ isSplit }) => ({ isSplit: !isSplit, maximised: undefined }));
  preferences.setItem("split", String(useWorkspace.getState().isSplit));
}

export function toggleWorldBeside(): void {
  useWorkspace.setState(({ isWorldBeside }) => ({ isWorldBeside: !isWorldBeside, maximised: undefined }));
}

export function toggleMaximised(dock: DockName): void {
  useWorkspace.setState(({ maximised }) => ({ maximised: maximised === dock ? undefined : dock }));
}

/** Without a text, it takes the notice away. */
export function showNotice(notice?: string): void {
  useWorkspace.setState({ notice });
}

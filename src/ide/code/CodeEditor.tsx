import { useEffect, useRef } from "react";
import { useProblems } from "../run/store";
import { token, useIsDark } from "../shell/media";
import { useWorkspace } from "../shell/workspace";
import { listenForBreakpoints, useDebugMarks } from "./debug-marks";
import { applyTheme, monaco } from "./monaco";
import { textModelOf } from "./text-models";

/** Where the user was in each file. */
const places = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

function createEditor(host: HTMLElement): monaco.editor.IStandaloneCodeEditor {
  // Text that was measured before the font came would put the caret in the wrong place.
  void document.fonts.load(`13px ${token("mono")}`).then(() => monaco.editor.remeasureFonts());
  return monaco.editor.create(host, {
    model: null,
    automaticLayout: true,
    // Or the panel's edge would cut off suggestions.
    fixedOverflowWidgets: true,
    fontFamily: token("mono"),
    fontSize: 13,
    tabSize: 2,
    glyphMargin: true,
    lineNumbersMinChars: 3,
    minimap: { enabled: false },
    stickyScroll: { enabled: false },
    scrollBeyondLastLine: false,
    padding: { top: 8, bottom: 8 },
  });
}

export default function CodeEditor({ file }: { file: string }) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(undefined);
  const isDark = useIsDark();
  const wantedLine = useWorkspace((workspace) => workspace.wantedLine);
  const problems = useProblems();

  useDebugMarks(file);
  useEffect(() => applyTheme(isDark), [isDark]);

  useEffect(() => {
    const textModel = textModelOf(file);
    if (!host.current || !textModel) return;
    const created = (editor.current = createEditor(host.current));
    created.setModel(textModel);
    listenForBreakpoints(created, file);
    created.restoreViewState(places.get(textModel) ?? null);
    return () => {
      places.set(textModel, created.saveViewState());
      created.dispose();
    };
  }, [file]);

  useEffect(() => {
    if (!wantedLine) return;
    editor.current?.setPosition({ lineNumber: wantedLine.line, column: 1 });
    editor.current?.revealLineInCenter(wantedLine.line);
    if (wantedLine.takesFocus) editor.current?.focus();
    useWorkspace.setState({ wantedLine: undefined });
  }, [wantedLine]);

  useEffect(() => {
    const textModel = textModelOf(file);
    if (!textModel) return;
    const markers = problems.flatMap(({ file: place, line, cause, cure, severity }) => {
      if (place !== file || line === undefined || line > textModel.getLineCount()) return [];
      return {
        severity: severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
        message: `${cause} ${cure ?? ""}`,
        startLineNumber: line,
        endLineNumber: line,
        startColumn: textModel.getLineFirstNonWhitespaceColumn(line),
        endColumn: textModel.getLineMaxColumn(line),
      };
    });
    monaco.editor.setModelMarkers(textModel, "tickloom", markers);
  }, [file, problems]);

  // Without "nokey", React Flow takes the space bar for panning.
  return <div className="layer nokey" ref={host} />;
}

import { useEffect } from "react";
import { resolveFileName } from "../../model/file-names";
import { isMatlabFile } from "../../model/matlab-values";
import { stateAt } from "../../run/debug/positions";
import { changeBreakpoint, toggleBreakpoint, useBreakpoints } from "../debugger/breakpoints";
import { currentLine } from "../debugger/hooks";
import { type Position, useDebugger } from "../debugger/store";
import { useIsOutOfDate } from "../run/store";
import { monaco } from "./monaco";
import { textModelOf } from "./text-models";

const MOST_NAMES = 4;
/** A blank line, a comment, or one that only opens or closes a block, is never passed. */
const IDLE_LINE = /^\s*($|\/[/*]|\*|[\])}]+[;,]?\s*$)/;
const IDLE_MATLAB_LINE = /^\s*($|%|(function|global|persistent)\b|(end|else|otherwise|try|case\b[^,;]*)[;,]?\s*($|%))/;

interface KernelState {
  tasks?: { name: string; state: string; job?: { at?: string } }[];
}

const wholeLine = (line: number) => new monaco.Range(line, 1, line, Number.MAX_SAFE_INTEGER);

/** By line: the tasks that stand there. */
function tasksIn(file: string, { window, index }: Position): Map<number, string[]> {
  const byLine = new Map<number, string[]>();
  window.models.forEach(({ isAtomic, role, path }, model) => {
    if (!isAtomic || role !== undefined || !(window.start.states[model] as KernelState | undefined)?.tasks) return;
    for (const { name, state, job } of (stateAt(window, index, model).state as KernelState).tasks ?? []) {
      if (!job?.at?.startsWith(`${file}:`)) continue;
      const line = Number(job.at.slice(file.length + 1));
      byLine.set(line, [...(byLine.get(line) ?? []), `${[...path, name].join("/")} ${state}`]);
    }
  });
  return byLine;
}

/** A click beside a line, or F9, sets or clears a breakpoint there. */
export function listenForBreakpoints(editor: monaco.editor.IStandaloneCodeEditor, name: string): void {
  function toggle(clicked: number | undefined): void {
    const lines = editor.getModel()?.getLinesContent() ?? [];
    const idle = isMatlabFile(name) ? IDLE_MATLAB_LINE : IDLE_LINE;
    const line = 1 + lines.findIndex((text, index) => index + 1 >= (clicked ?? Infinity) && !idle.test(text));
    if (line > 0) toggleBreakpoint({ kind: "line", file: resolveFileName(name) ?? name, line });
  }
  editor.onMouseDown(
    ({ target }) =>
      target.type === monaco.editor.MouseTargetType.GUTTER_GLYPH_MARGIN && toggle(target.position?.lineNumber),
  );
  editor.addAction({
    id: "breakpoint",
    label: "Break at this line",
    keybindings: [monaco.KeyCode.F9],
    contextMenuGroupId: "debug",
    run: () => toggle(editor.getPosition()?.lineNumber),
  });
}

/** Shows a file's breakpoints, the line that the latest transition ended at, and where each task stands. */
export function useDebugMarks(name: string): void {
  const file = resolveFileName(name) ?? name;
  const entries = useBreakpoints((state) => state.entries);
  const position = useDebugger((state) => state.position);
  const isOutOfDate = useIsOutOfDate();

  useEffect(() => {
    const textModel = textModelOf(name);
    if (!textModel) return undefined;
    const own = entries.flatMap(({ id, isOn, breakpoint }) =>
      breakpoint.kind === "line" && breakpoint.file === file ? { id, isOn, breakpoint } : [],
    );
    const ids = textModel.deltaDecorations(
      [],
      own.map(({ isOn, breakpoint: { line } }) => ({
        range: new monaco.Range(line, 1, line, 1),
        options: { glyphMarginClassName: `code-breakpoint ${isOn ? "" : "off"}` },
      })),
    );
    // A breakpoint stays with its line as others are added above it.
    const listener = textModel.onDidChangeContent(() =>
      own.forEach(({ id, breakpoint }, index) => {
        const line = textModel.getDecorationRange(ids[index])?.endLineNumber;
        if (line && line !== breakpoint.line) changeBreakpoint(id, { breakpoint: { ...breakpoint, line } });
      }),
    );
    return () => {
      listener.dispose();
      if (!textModel.isDisposed()) textModel.deltaDecorations(ids, []);
    };
  }, [name, file, entries]);

  useEffect(() => {
    const textModel = textModelOf(name);
    if (!textModel || !position || isOutOfDate) return undefined;
    const current = currentLine(position);
    const ids = textModel.deltaDecorations(
      [],
      [
        ...(current?.file === file
          ? [{ range: wholeLine(current.line), options: { isWholeLine: true, className: "code-current" } }]
          : []),
        ...[...tasksIn(file, position)].map(([line, tasks]) => {
          const rest = tasks.length > MOST_NAMES ? ` and ${tasks.length - MOST_NAMES} more` : "";
          return {
            range: wholeLine(line),
            options: {
              after: {
                content: `  ◂ ${tasks.slice(0, MOST_NAMES).join(", ")}${rest}`.replace(/[\r\n]/g, " "),
                inlineClassName: "code-tasks",
              },
            },
          };
        }),
      ],
    );
    return () => void (textModel.isDisposed() || textModel.deltaDecorations(ids, []));
  }, [name, file, position, isOutOfDate]);
}

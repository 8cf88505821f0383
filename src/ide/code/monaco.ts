import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import {
  ModuleKind,
  ModuleResolutionKind,
  ScriptTarget,
  typescriptDefaults,
} from "monaco-editor/languages/features/typescript/register";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { token } from "../shell/media";
import { registerMatlab } from "./matlab";

export { monaco };

/** The very files that the simulator is built from, so completion and help cannot drift from it. */
const API_FILES = import.meta.glob<string>(
  ["../../library/*.ts", "../../library/aodv/*.ts", "../../control/*.ts", "../../sim/*/api.ts"],
  {
    eager: true,
    query: "?raw",
    import: "default",
  },
);
const PACKAGE = "file:///node_modules/tickloom";
const CONSOLE = `/** Prints to the run's console, with the time and the block. */
declare const console: Record<"log" | "info" | "debug" | "warn" | "error", (...values: unknown[]) => void>;`;

self.MonacoEnvironment = {
  getWorker: (_, label) => (label === "typescript" ? new TypeScriptWorker() : new EditorWorker()),
};

typescriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleResolution: ModuleResolutionKind.NodeJs,
  lib: ["lib.es2023.d.ts"],
  allowJs: true,
  allowImportingTsExtensions: true,
  noEmit: true,
});
typescriptDefaults.setEagerModelSync(true);
typescriptDefaults.setExtraLibs([
  { filePath: `${PACKAGE}/index.d.ts`, content: 'export * from "./library/index";' },
  { filePath: "file:///globals.d.ts", content: CONSOLE },
  ...Object.entries(API_FILES).map(([path, content]) => ({ filePath: path.replace("../..", PACKAGE), content })),
]);

registerMatlab(API_FILES["../../sim/kernel/api.ts"]);

/** Monaco takes only six-digit colours, and the build shortens those that it can. */
function colour(name: string): string {
  return token(name).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
}

export function applyTheme(isDark: boolean): void {
  const rules = { comment: "muted", keyword: "kernel", string: "ok", number: "warning", type: "network" };
  monaco.editor.defineTheme("tickloom", {
    base: isDark ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(rules).map(([name, tone]) => ({ token: name, foreground: colour(tone) })),
    colors: {
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, colour("text")])),
      "editor.background": colour("panel"),
      "editor.foreground": colour("text"),
      "editor.lineHighlightBackground": colour("canvas"),
      "editorLineNumber.foreground": colour("muted"),
      "editorWidget.background": colour("panel"),
      "editorWidget.border": colour("border"),
    },
  });
  monaco.editor.setTheme("tickloom");
}

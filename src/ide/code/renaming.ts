import { filesIn } from "../../blocks/params";
import { BLOCKS } from "../../blocks/registry";
import type { Values } from "../../model/document";
import { allDiagrams, changeModel, type Edit } from "../../model/edits";
import { isExpression } from "../../model/expression/evaluate";
import { IMPORT } from "../../model/file-imports";
import { importCandidates, resolveFileName } from "../../model/file-names";
import { functionNameOf, isMatlabFile, withNamesChanged } from "../../model/matlab-values";

const QUOTED = /(["'])([^"'\n]+)\1/g;

/** How `importer` names `file`, with an ending only if the `old` specifier had one. */
function specifierOf(file: string, importer: string, old: string): string {
  const [from, to] = [importer.split("/").slice(0, -1), file.split("/")];
  while (from.length > 0 && to.length > 1 && from[0] === to[0]) [from, to].forEach((parts) => parts.shift());
  const path = (from.length > 0 ? "../".repeat(from.length) : "./") + to.join("/");
  const stem = path.replace(/\.[jt]s$/, "");
  return old.endsWith(".js") ? `${stem}.js` : old.endsWith(".ts") ? path : stem;
}

/** MATLAB code knows a file by its bare name: in calls, in the file's own first line, and as the text that names a code function. */
function withFunctionRenamed(text: string, old: string, name: string): string {
  const [from, to] = [old, name].map(functionNameOf);
  if (![old, name].every((file) => /(^|\/)[A-Za-z]\w*\.m$/.test(file))) return text;
  const isVariable = new RegExp(`(?<![\\w.])${from}\\s*=(?!=)`).test(text);
  // Not the first argument, which is a task's name.
  const asCode = new RegExp(`(\\btt(?:Create\\w*(?:Task|Handler)|AttachHook)\\s*\\([^;\\n]*,\\s*)'${from}'`, "g");
  return withNamesChanged(text, (used) => (used === from && !isVariable ? to : used)).replace(asCode, `$1'${to}'`);
}

/** Blocks, parameters, imports, and texts in code that are just its name, follow the file to its new name. */
export function renameFile(old: string, name: string): Edit {
  const isIt = (text: string) => resolveFileName(text) === resolveFileName(old);
  const moved = (file: string) => (isIt(file) ? name : file);
  const inQuotes = (text: string) =>
    text.replace(QUOTED, (whole, quote: string, inner: string) => (isIt(inner) ? quote + name + quote : whole));

  function follow(values: Values | undefined, keys: string[]): void {
    for (const key of keys) {
      const value = values?.[key];
      if (values && typeof value === "string") values[key] = isExpression(value) ? inQuotes(value) : moved(value);
    }
  }

  return changeModel((model) => {
    const held = new Set(Object.keys(model.files ?? {}).map((file) => resolveFileName(file)));

    function withImports(file: string, text: string): string {
      return text.replace(IMPORT, (whole, start: string, _, specifier: string) => {
        const target = importCandidates(resolveFileName(specifier, file) ?? "").find((candidate) =>
          held.has(candidate),
        );
        const isAffected = target !== undefined && (isIt(target) || isIt(file));
        return isAffected ? start + specifierOf(moved(target), moved(file), specifier) : whole;
      });
    }

    // A relative text is an import, which is read from its own file's folder.
    const inCode = (text: string) =>
      text.replace(QUOTED, (whole) => (/^.\.{1,2}\//.test(whole) ? whole : inQuotes(whole)));
    model.files = Object.fromEntries(
      Object.entries(model.files ?? {}).map(([file, text]) => [
        moved(file),
        /\.([jt]s|json)$/.test(file)
          ? inCode(withImports(file, text))
          : isMatlabFile(file)
            ? withFunctionRenamed(text, old, name)
            : text,
      ]),
    );
    for (const diagram of allDiagrams(model)) {
      const { parameters, setup, blocks = [] } = diagram;
      if (setup) diagram.setup = setup.map(moved);
      follow(parameters, Object.keys(parameters ?? {}));
      for (const { type, params } of blocks) {
        const files = filesIn(BLOCKS.get(type)?.params, params).map(({ param }) => param);
        follow(params, files);
      }
    }
  });
}

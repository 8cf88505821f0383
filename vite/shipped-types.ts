import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import type { Plugin } from "vite";

const IMPORTED = /(?<= from ")[^"]+/g;

/** It looks at no other file, so whatever a file exports must state its type. */
function declarationsIn(file: string): string {
  const text = readFileSync(file, "utf8");
  if (file.endsWith(".d.ts")) return text;
  const { outputText, diagnostics = [] } = ts.transpileDeclaration(text, { fileName: file, reportDiagnostics: true });
  const faults = diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
  if (faults.length > 0) throw new Error(`The types of ${file} cannot be shipped: ${faults.join(" ")}`);
  return outputText;
}

function sourceOf(specifier: string, importer: string): string {
  const path = posix.join(posix.dirname(importer), specifier);
  const found = [`${path}.ts`, `${path}/index.ts`].find((file) => existsSync(file));
  if (found && specifier.startsWith(".")) return found;
  throw new Error(`The types of ${importer} need "${specifier}", which the package does not have.`);
}

/** Puts a declaration file beside the code that it describes, and all that it imports in types/. */
export function shippedTypes(entry: string, entryStem: string): Plugin {
  const stemOf = (file: string) => (file === entry ? entryStem : file.replace(/^src\/(.*)\.ts$/, "types/$1"));
  return {
    name: "shipped-types",
    generateBundle() {
      const files = new Set([entry]);
      for (const file of files) {
        const source = declarationsIn(file).replace(IMPORTED, (specifier) => {
          const imported = sourceOf(specifier, file);
          files.add(imported);
          // With its ending, as Node's rules for modules ask.
          return `./${posix.relative(posix.dirname(stemOf(file)), stemOf(imported))}.js`;
        });
        this.emitFile({ type: "asset", fileName: `${stemOf(file)}.d.ts`, source });
      }
    },
  };
}

/** Gives the text of a file in the model's folder, if there is one. It may refuse with a `ModelError`. */
export type FileReader = (name: string) => string | undefined;

/**
 * The plain form of a file's name, with `.` and `..` resolved from the folder of `importer`. Undefined if it leads out
 * of the model's folder.
 */
export function resolveFileName(name: string, importer = ""): string | undefined {
  if (/^([/\\]|[a-z]:[/\\])/i.test(name)) return undefined;
  const parts = importer.split("/").slice(0, -1);
  for (const part of name.split(/[/\\]/)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The files that an import of this plain name may mean, in the order in which they are tried. */
export function importCandidates(name: string): string[] {
  if (name.endsWith(".js")) return [name, name.replace(/\.js$/, ".ts")];
  return name.endsWith(".ts") ? [name] : [`${name}.ts`, `${name}.js`, `${name}/index.ts`];
}

/** The key under which a model's `files` hold the file of this name, however either is spelt. */
export function heldFileName(files: Record<string, string> | undefined, name: string): string | undefined {
  const wanted = resolveFileName(name);
  return Object.keys(files ?? {}).find((held) => resolveFileName(held) === wanted);
}

import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { FileReader } from "../model/file-names";
import { ModelError } from "../model/problem";
import { decodeText } from "../model/read";
import { systemCause } from "./exit";

/** Reads files from a model's folder and below. A link that leads out of it is refused. */
export function folderReader(folder: string): FileReader {
  return (name) => {
    const path = join(folder, name);
    try {
      if (!statSync(path).isFile()) return undefined;
      const fromFolder = relative(realpathSync(folder), realpathSync(path));
      if (fromFolder.split(sep)[0] !== ".." && !isAbsolute(fromFolder)) return decodeText(readFileSync(path));
    } catch (error) {
      if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw new ModelError({ cause: `The file "${name}" cannot be read: ${systemCause(error)}.` });
    }
    throw new ModelError({
      cause: `The file "${name}" is a link to a place outside the model's folder.`,
      cure: "Copy it into the folder.",
    });
  };
}

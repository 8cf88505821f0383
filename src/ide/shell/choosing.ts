import { decodeText } from "../../model/read";

export const DATA_ENDINGS = ".csv,.tsv,.txt,.dat";

export async function textOf(file: File): Promise<string> {
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

/** Shows the browser's dialog. Nothing is called if it is cancelled. */
export function askForFiles(
  options: { accept: string; multiple: boolean } | { webkitdirectory: true },
  onChosen: (files: File[]) => void,
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.onchange = () => onChosen([...(input.files ?? [])]);
  input.click();
}

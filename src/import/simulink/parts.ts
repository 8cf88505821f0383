// The XML parts of a .slx archive, or of a text package.
import { readArchive } from "../../model/archive";
import { pathInFolder } from "../../model/folder";
import { decodeCode } from "../text";
import { damaged, type Source } from "./section";

/** By their paths. One that is not XML is listed, but has no text. */
export type Parts = ReadonlyMap<string, Source>;

export const PACKAGE_BEGIN = /^__MWOPC_PACKAGE_BEGIN__/m;

const NEEDED_PART = /^simulink\/(blockdiagram|bddefaults|configSet[^/]*|stateflow(\/.*)?|systems\/.*)\.xml$/;

export function partsOfArchive(bytes: Uint8Array, file: string): Parts {
  const paths: string[] = [];
  const unpacked = readArchive(bytes, file, (path) => {
    paths.push(path);
    return NEEDED_PART.test(path);
  });
  return new Map(
    paths.map((path) => {
      const part = unpacked.get(path);
      return [path, { file: `${file}/${path}`, text: part ? decodeCode(part) : "", firstLine: 1 }];
    }),
  );
}

export function partsOfPackage(source: Source): Parts {
  const { file, text } = source;
  const marks = [...text.matchAll(/^__MWOPC_(?:PART_BEGIN__[ \t]+(.*)|PACKAGE_END__.*)\s*/gm)];
  const last = marks.findIndex(([mark]) => mark.startsWith("__MWOPC_PACKAGE_END__"));
  if (last < 0)
    throw damaged(
      { source, offset: text.length },
      "The file is cut off: its last line, __MWOPC_PACKAGE_END__, is missing.",
    );
  const parts = new Map<string, Source>();
  let [firstLine, counted] = [1, 0];
  marks.slice(0, last).forEach(({ 0: mark, 1: heading, index: offset }, order) => {
    const start = offset + mark.length;
    for (; counted < start; counted++) if (text[counted] === "\n") firstLine++;
    const name = heading.trimEnd();
    const isBinary = /\sBASE64$/.test(name);
    const path = pathInFolder((isBinary ? name.slice(0, -"BASE64".length).trimEnd() : name).replace(/^\//, ""), file);
    if (parts.has(path)) throw damaged({ source, offset }, `The part "${path}" is in the file twice.`);
    parts.set(path, { file, firstLine, text: isBinary ? "" : text.slice(start, marks[order + 1].index) });
  });
  return parts;
}

import { checkBulk, isArchive, pathInFolder } from "../../model/folder";
import { ModelError } from "../../model/problem";
import { decodeCode, olderEncoding } from "../text";
import type { SimulinkModel } from "./diagram";
import { PACKAGE_BEGIN, type Parts, partsOfArchive, partsOfPackage } from "./parts";
import { scriptsIn } from "./scripts";
import { childOf, childrenOf, classOf, damaged, findAll, type Section, type Source } from "./section";
import { systemOf } from "./system";
import { parseText } from "./text-syntax";
import { parseXml } from "./xml-syntax";

/** The file is sound, but is a library or a subsystem for other diagrams to use. */
export class NoModelError extends ModelError {}

const MAIN_PART = "simulink/blockdiagram.xml";
/** The line that names the encoding is among the first. */
const HEADER_BYTES = 16384;

function notSimulink(file: string, cause = "This is not a Simulink diagram."): ModelError {
  return new ModelError({ file, cause, cure: "Choose a .slx or .mdl file that Simulink saved." });
}

function modelIn(top: Section, file: string): Section {
  const model = top.kind === "Model" ? top : childOf(top, "Model");
  if (model) return model;
  const other = [top, ...top.children].find(({ kind }) => kind === "Library" || kind === "Subsystem");
  if (!other) throw notSimulink(file);
  throw new NoModelError({
    file,
    cause: `This is a Simulink ${other.kind.toLowerCase()}, not a model.`,
    cure: "Choose a diagram that uses it.",
  });
}

function parsePart(parts: Parts, path: string): Section | undefined {
  const source = parts.get(path);
  return source && parseXml(source);
}

/** A part may be used once, so references can neither loop nor multiply. */
function partFollower(parts: Parts): (from: Section, name: string) => Section {
  const used = new Set<string>();
  return (from, name) => {
    const path = pathInFolder(name, from.source.file);
    if (used.has(path)) throw damaged(from, `The part "${path}" is used twice, or inside itself.`);
    used.add(path);
    const part = parsePart(parts, path);
    if (!part) throw damaged(from, `The part "${path}" is missing.`);
    return part;
  };
}

/** The active configuration set, or else the section in which to look for the only one. */
function configurationOf(top: Section, parts: Parts): Section {
  const listed = childrenOf(parsePart(parts, "simulink/configSetInfo.xml"), "ConfigSet");
  const entry = listed.find(({ values }) => values.get("Active") === "true") ?? listed.at(0);
  if (entry) return partFollower(parts)(entry, (entry.values.get("PartName") ?? "").replace(/^\//, ""));
  const sets = findAll(top, (section) => classOf(section) === "Simulink.ConfigSet" && section.children.length > 0);
  const active = findAll(top, ({ values }) => values.get("PropName") === "ActiveConfigurationSet").at(0);
  const isActive = ({ values }: Section) => active && values.get("ObjectID") === active.values.get("ObjectID");
  return sets.find(isActive) ?? parsePart(parts, "simulink/configSet0.xml") ?? top;
}

function modelOf(top: Section, parts: Parts, layout: SimulinkModel["layout"], file: string): SimulinkModel {
  const model = modelIn(top, file);
  const root = childOf(model, "System");
  if (!root) throw damaged(model, "The model has no System, which would hold its blocks.");
  const solver = findAll(configurationOf(top, parts), (section) => classOf(section) === "Simulink.SolverCC").at(0);
  const solverValues = [...(solver?.values ?? [])].filter(([key]) => !/^(Name|Description|Version)$/.test(key));
  const defaults = [top, parsePart(parts, "simulink/bddefaults.xml")]
    .flatMap((section) => findAll(section, ({ kind }) => kind === "BlockParameterDefaults"))
    .flatMap((table) => childrenOf(table, "Block"));
  const stateflow = [...parts].filter(([path]) => /^simulink\/stateflow(\/[^/]*)?\.xml$/.test(path));
  const follow = partFollower(parts);
  return {
    layout,
    encoding: olderEncoding(model.values.get("SavedCharacterEncoding")),
    parameters: new Map([...model.values, ...solverValues]),
    hasModelWorkspace:
      [...parts.keys()].some((path) => /\/modelworkspace\.(mxarray|mat)$/i.test(path)) ||
      findAll(model, ({ values }) =>
        ["WSMdlFileData", "WSMATLABCode", "WSSourceFileName"].some((key) => values.get(key)),
      ).length > 0,
    root: systemOf(root, [], {
      defaults: new Map(defaults.map(({ values }) => [values.get("BlockType") ?? "", values])),
      scripts: scriptsIn([
        ...findAll(top, ({ kind }) => kind === "Stateflow"),
        ...stateflow.map(([, source]) => parseXml(source)),
      ]),
      resolve(system) {
        const name = system.values.get("Ref");
        return name === undefined ? system : follow(system, `simulink/systems/${name}.xml`);
      },
    }),
  };
}

function modelOfParts(parts: Parts, layout: SimulinkModel["layout"], file: string): SimulinkModel {
  const top = parsePart(parts, MAIN_PART);
  if (!top) throw notSimulink(file, `This is not a Simulink diagram: it has no part "${MAIN_PART}".`);
  return modelOf(top, parts, layout, file);
}

function textOf(bytes: Uint8Array, file: string): Source {
  const encoding = /SavedCharacterEncoding\s+"?([\w-]+)/.exec(decodeCode(bytes.subarray(0, HEADER_BYTES)))?.[1];
  return { file, text: decodeCode(bytes, encoding).replace(/\r\n?/g, "\n"), firstLine: 1 };
}

/** Reads a `.slx` or `.mdl` file of any layout, or throws a `ModelError` that names `file`. */
export function readSimulink(bytes: Uint8Array, file: string): SimulinkModel {
  checkBulk({ bytes: bytes.length }, file);
  if (isArchive(bytes)) {
    const parts = partsOfArchive(bytes, file);
    return modelOfParts(parts, parts.has("simulink/systems/system_root.xml") ? "new slx" : "old slx", file);
  }
  const source = textOf(bytes, file);
  if (PACKAGE_BEGIN.test(source.text)) return modelOfParts(partsOfPackage(source), "mdl package", file);
  if (source.text.trim() === "") throw notSimulink(file, "The file is empty.");
  if (source.text.startsWith("version https://git-lfs"))
    throw new ModelError({
      file,
      cause: "This is only Git LFS's pointer to the diagram.",
      cure: 'Run "git lfs pull".',
    });
  if (!/^[ \t]*(Model|Library|Subsystem)\s*\{/m.test(source.text)) throw notSimulink(file);
  return modelOf(parseText(source), new Map(), "mdl text", file);
}

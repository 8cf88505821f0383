// Describes a Simulink diagram, and writes it in any of the four layouts.
//
//   simulinkFile({
//     parameters: { InitFcn: "k = 2;" }, stopTime: "1",
//     blocks: [block("Step", "Step", { Time: "0" }), block("Gain", "Gain", { Gain: "k" }), block("Scope", "Scope")],
//     lines: [line("Step", "Gain"), line("Gain", ["Scope", 1])],
//   }, "new slx")
import { strToU8, zipSync } from "fflate";
import type { Folder } from "../../src/import/report";

export const LAYOUTS = ["new slx", "old slx", "mdl text", "mdl package"] as const;
export type Layout = (typeof LAYOUTS)[number];

type Values = Record<string, string | number>;
/** A block's name, for its first port, or that and a port. */
type End = string | [block: string, port: number | string];

export interface MaskSketch {
  /** A plain value is that of an evaluated edit field. */
  parameters?: Record<string, string | { value: string; kind?: string; isEvaluated?: boolean; choices?: string[] }>;
  initialization?: string;
  /** By default, strings in text and elements in XML. Text has no elements. */
  form?: "strings" | "elements" | "object";
}

export interface BlockSketch {
  type: string;
  name: string;
  parameters?: Values;
  source?: string;
  mask?: MaskSketch;
  system?: SystemSketch;
  script?: string;
}

export interface SystemSketch {
  blocks: BlockSketch[];
  lines?: { from: End; to: End[]; name?: string }[];
  annotations?: Values[];
}

export interface DiagramSketch extends SystemSketch {
  /** The model's own, such as callbacks. */
  parameters?: Values;
  stopTime?: string;
  solver?: Values;
  /** By block type. */
  defaults?: Record<string, Values>;
  top?: "Model" | "Library";
}

export const block = (type: string, name: string, parameters: Values = {}): BlockSketch => ({ type, name, parameters });

export const reference = (source: string, name: string, parameters: Values = {}): BlockSketch => ({
  ...block("Reference", name, parameters),
  source,
});

export const subsystem = (name: string, system: SystemSketch, mask?: MaskSketch): BlockSketch => ({
  ...block("SubSystem", name),
  system,
  mask,
});

/** Its ports are named as in the script's first line. */
export function matlabFunction(name: string, script: string, inputs = ["u"], outputs = ["y"]): BlockSketch {
  const ports = (type: string, names: string[]) => names.map((port, index) => block(type, port, { Port: index + 1 }));
  const blocks = [...ports("Inport", inputs), ...ports("Outport", outputs)];
  const parameters = { SFBlockType: "MATLAB Function", Ports: `[${inputs.length}, ${outputs.length}]` };
  return { ...block("SubSystem", name, parameters), system: { blocks }, script };
}

export const line = (from: End, ...to: End[]) => ({ from, to });

/** An element of XML, or a section of text, which has no attributes and writes them as values. */
interface Node {
  kind: string;
  attributes?: Values;
  values?: Values;
  children?: Node[];
  text?: string;
}

const escapeXml = (text: string | number) => String(text).replace(/[&<>"\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function asXml({ kind, attributes = {}, values = {}, children = [], text }: Node): string {
  const head = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeXml(value)}"`);
  const body = Object.entries(values).map(([key, value]) => `<P Name="${key}">${escapeXml(value)}</P>\n`);
  const inside = text === undefined ? `\n${body.join("")}${children.map(asXml).join("")}` : escapeXml(text);
  return `<${kind}${head.join("")}>${inside}</${kind}>\n`;
}

/** Long texts are broken over lines, as Simulink breaks them. */
function asTextValue(value: string | number): string {
  if (/^(\d+|on|off|\[[\d, ]*\])$/.test(String(value))) return String(value);
  const escape = (piece: string) => piece.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
  return (String(value).match(/[^]{1,40}/gu) ?? [""]).map((piece) => `"${escape(piece)}"`).join("\n");
}

function asText({ kind, attributes, values, children = [], text }: Node): string {
  if (text !== undefined) return `${kind} ${asTextValue(text)}\n`;
  const body = Object.entries({ ...attributes, ...values }).map(
    ([key, value]) => `${/^(PropName|ObjectID|ClassName)$/.test(key) ? "$" : ""}${key}\t${asTextValue(value)}\n`,
  );
  return `${kind} {\n${body.join("")}${children.map(asText).join("")}}\n`;
}

function maskNodes({ parameters = {}, initialization = "" }: MaskSketch, form: string): Omit<Node, "kind"> {
  const all = Object.entries(parameters).map(([name, given]) => ({
    name,
    kind: "edit",
    isEvaluated: true,
    choices: [],
    ...(typeof given === "string" ? { value: given } : given),
  }));
  if (form === "strings") {
    const values = {
      MaskStyleString: all.map(({ kind, choices }) => (kind === "popup" ? `popup(${choices.join("|")})` : kind)).join(),
      MaskVariables: all
        .map(({ name, isEvaluated }, index) => `${name}=${isEvaluated ? "@" : "&"}${index + 1};`)
        .join(""),
      MaskInitialization: initialization,
      MaskValueString: all.map(({ value }) => value).join("|"),
    };
    return { values };
  }
  const nodes = all.map(({ name, kind, value, isEvaluated, choices }): Node => {
    const own = { Name: name, Type: kind, ...(!isEvaluated && { Evaluate: "off" }) };
    const options = choices.map((text) => ({ kind: form === "object" ? "Cell" : "Option", text }));
    return form === "object"
      ? {
          kind: "Object",
          values: { ...own, Value: value },
          children: [{ kind: "Array", attributes: { PropName: "TypeOptions" }, children: options }],
        }
      : {
          kind: "MaskParameter",
          attributes: own,
          children: [
            { kind: "Value", text: value },
            { kind: "TypeOptions", children: options },
          ],
        };
  });
  const mask: Node =
    form === "object"
      ? {
          kind: "Object",
          attributes: { PropName: "MaskObject" },
          values: { Initialization: initialization },
          children: [{ kind: "Array", attributes: { PropName: "Parameters" }, children: nodes }],
        }
      : { kind: "Mask", children: [{ kind: "Initialization", text: initialization }, ...nodes] };
  return { children: [mask] };
}

class Writer {
  readonly parts: Record<string, Node> = {};
  private readonly stateflow: Node[] = [];
  private lastId = 0;
  private readonly isText: boolean;
  private readonly isSplit: boolean;

  constructor(layout: Layout) {
    this.isText = layout === "mdl text";
    this.isSplit = layout === "new slx" || layout === "mdl package";
  }

  private script(script: string, path: string[]): void {
    const id = ++this.lastId;
    const name = path.map((each) => each.replaceAll("/", "//")).join("/");
    const state = { kind: "state", values: { chart: id }, children: [{ kind: "eml", values: { script } }] };
    const chart = { kind: "chart", attributes: { id }, values: { type: "EML_CHART" } };
    if (this.isText) this.stateflow.push(chart, state);
    else
      this.parts[`simulink/stateflow/chart_${id}.xml`] = {
        ...chart,
        children: [{ kind: "Children", children: [state] }],
      };
    this.stateflow.push({ kind: "instance", values: { name, chart: id } });
  }

  private block(sketch: BlockSketch, SID: number, order: number, within: string[]): Node {
    const { type, name, parameters = {}, source, mask, system, script } = sketch;
    const path = [...within, name];
    if (script !== undefined) this.script(script, path);
    const [left, top] = [40 + 160 * (order % 5), 40 + 120 * Math.floor(order / 5)];
    const masked = mask && maskNodes(mask, mask.form ?? (this.isText ? "strings" : "elements"));
    const isOwn = ([key]: [string, unknown]) =>
      this.isText || !source || /^(Position|Ports|Commented|Orientation|BlockMirror|BlockRotation)$/.test(key);
    const [own, instance] = [true, false].map((wanted) =>
      Object.fromEntries(Object.entries(parameters).filter((entry) => isOwn(entry) === wanted)),
    );
    return {
      kind: "Block",
      attributes: { BlockType: type, Name: name, SID },
      values: {
        Position: `[${left}, ${top}, ${left + 60}, ${top + 40}]`,
        ...(source && { SourceBlock: source }),
        ...own,
        ...masked?.values,
      },
      children: [
        ...(source && !this.isText ? [{ kind: "InstanceData", values: instance }] : []),
        ...(masked?.children ?? []),
        ...(system ? [this.system(system, path, `system_${SID}`)] : []),
      ],
    };
  }

  private system({ blocks, lines = [], annotations = [] }: SystemSketch, path: string[], part: string): Node {
    const sids = blocks.map(() => ++this.lastId);
    const end = (side: string, given: End): Values => {
      const [name, port] = typeof given === "string" ? [given, 1] : given;
      if (this.isText) return { [`${side}Block`]: name, [`${side}Port`]: port };
      const kind = typeof port === "string" ? "" : side === "Src" ? "out:" : "in:";
      return { [side]: `${sids[blocks.findIndex((each) => each.name === name)]}#${kind}${port}` };
    };
    const branches = ([first, ...rest]: End[]): Omit<Node, "kind"> =>
      rest.length === 0
        ? { values: first ? end("Dst", first) : {} }
        : { children: [[first], rest].map((ends) => ({ kind: "Branch", ...branches(ends) })) };
    const children = [
      ...blocks.map((each, order) => this.block(each, sids[order], order, path)),
      ...lines.map(({ from, to, name }) => {
        const { values, children } = branches(to);
        return { kind: "Line", values: { ...(name && { Name: name }), ...end("Src", from), ...values }, children };
      }),
      ...annotations.map((values) => ({ kind: "Annotation", values })),
    ];
    if (!this.isSplit) return { kind: "System", children };
    this.parts[`simulink/systems/${part}.xml`] = { kind: "System", children };
    return { kind: "System", attributes: { Ref: part } };
  }

  /** The top sections of a text. For XML it fills `parts`. */
  diagram(sketch: DiagramSketch): Node[] {
    const { parameters, stopTime = "10", defaults = {}, top = "Model" } = sketch;
    const values = { StartTime: "0.0", StopTime: stopTime, ...sketch.solver };
    const solver = this.isText
      ? { kind: "Simulink.SolverCC", values }
      : { kind: "Object", attributes: { ClassName: "Simulink.SolverCC" }, values };
    const table = {
      kind: "BlockParameterDefaults",
      children: Object.entries(defaults).map(([BlockType, values]) => ({
        kind: "Block",
        attributes: { BlockType },
        values,
      })),
    };
    const children = [...(this.isSplit ? [] : [solver, table]), this.system(sketch, [], "system_root")];
    const model = { kind: top, values: parameters, children };
    const stateflow = { kind: "Stateflow", children: this.stateflow };
    this.parts["simulink/blockdiagram.xml"] = { kind: "ModelInformation", children: [model] };
    this.parts["simulink/stateflow/machine.xml"] = stateflow;
    if (this.isSplit) {
      const entry = { kind: "ConfigSet", attributes: { PartName: "/simulink/configSet0.xml", Active: "true" } };
      this.parts["simulink/bddefaults.xml"] = { kind: "BlockDiagramDefaults", children: [table] };
      this.parts["simulink/configSet0.xml"] = { kind: "ConfigSet", children: [solver] };
      this.parts["simulink/configSetInfo.xml"] = { kind: "ConfigSetInfo", children: [entry] };
    }
    return [model, stateflow];
  }
}

/** The XML of each part, for a test to alter before `packParts`. */
export function simulinkParts(sketch: DiagramSketch, layout: Layout = "new slx"): Record<string, string> {
  const writer = new Writer(layout);
  writer.diagram(sketch);
  return Object.fromEntries(
    Object.entries(writer.parts).map(([path, node]) => [
      path,
      `<?xml version="1.0" encoding="utf-8"?>\n${asXml(node)}`,
    ]),
  );
}

export function packParts(parts: Record<string, string>, layout: Layout = "new slx"): Uint8Array {
  const entries = Object.entries(parts);
  if (layout !== "mdl package") return zipSync(Object.fromEntries(entries.map(([path, xml]) => [path, strToU8(xml)])));
  const body = entries.map(([path, xml]) => `__MWOPC_PART_BEGIN__ /${path}\n${xml}\n`).join("");
  return strToU8(
    `# MathWorks OPC Text Package\nModel {\n}\n__MWOPC_PACKAGE_BEGIN__ R2022a\n${body}__MWOPC_PACKAGE_END__\n`,
  );
}

export function simulinkFile(sketch: DiagramSketch, layout: Layout = "new slx"): Uint8Array {
  if (layout === "mdl text") return strToU8(new Writer(layout).diagram(sketch).map(asText).join(""));
  return packParts(simulinkParts(sketch, layout), layout);
}

/** What `importModel` reads. */
export function folderOf(files: Record<string, string | Uint8Array>): Folder {
  return {
    paths: Object.keys(files),
    read: (path) => (typeof files[path] === "string" ? strToU8(files[path]) : files[path]),
  };
}

import { strFromU8, strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { findDiagrams } from "../../src/import/simulink/finding";
import { readSimulink } from "../../src/import/simulink/read";
import { decodeCode } from "../../src/import/text";
import {
  block,
  folderOf,
  LAYOUTS,
  line,
  matlabFunction,
  packParts,
  reference,
  simulinkFile,
  simulinkParts,
  subsystem,
} from "../support/simulink";

const readText = (text) => readSimulink(strToU8(text), "m.mdl");
const inSystem = (body, more = "") => readText(`Model {\nSystem {\n${body}\n}\n}\n${more}`).root;
const wires = ({ lines }) =>
  lines.map(({ from, to }) => `${from.block.name}.${from.port} > ${to.block.name}.${to.port}`);
const ROOT = "simulink/systems/system_root.xml";
const withRoot = (body, more = {}, layout = "new slx") =>
  readSimulink(
    packParts({ ...simulinkParts({ blocks: [] }), [ROOT]: `<System>\n${body}\n</System>`, ...more }, layout),
    "m.slx",
  );

describe.each(LAYOUTS)("%s", (layout) => {
  const read = (sketch) => readSimulink(simulinkFile(sketch, layout), "misleading.txt");

  test("is told by its content, and gives the callbacks and the solver's times", () => {
    const InitFcn = "path = \"C:\\new\";\nif a < b && c, disp('a text that is longer than one line of a file'); end";
    const model = read({ blocks: [], parameters: { InitFcn }, stopTime: "2 * T" });
    expect(model).toMatchObject({ layout, hasModelWorkspace: false });
    expect(Object.fromEntries(model.parameters)).toMatchObject({ InitFcn, StartTime: "0.0", StopTime: "2 * T" });
  });

  test("a value is the block's own, else the file's default for its type", () => {
    const { blocks } = read({
      defaults: { Gain: { Gain: "7" } },
      blocks: [block("Gain", "a", { Gain: "3" }), block("Gain", "b"), block("Step", "c")],
    }).root;
    expect(blocks.map(({ parameters }) => parameters.get("Gain"))).toEqual(["3", "7", undefined]);
  });

  test("names lose only their line breaks, and stay apart", () => {
    const names = ["a\nb", "a b", " a b", "x/y.z, [1];", "__proto__"];
    const { root } = read({
      blocks: names.map((name) => reference("truetime/TrueTime Wireless \nNetwork", name, { nwnbr: "2" })),
      lines: [line("a b", "a\nb")],
    });
    expect(root.blocks.map(({ name }) => name)).toEqual(["a b", "a b (2)", " a b", "x/y.z, [1];", "__proto__"]);
    expect(root.blocks[0].source).toBe("truetime/TrueTime Wireless  Network");
    expect(root.blocks[0].parameters.get("nwnbr")).toBe("2");
    expect(wires(root)).toEqual(["a b (2).1 > a b.1"]);
  });

  test("every branch is fed by the line's source, and a loose line is ignored", () => {
    const { root } = read({
      blocks: ["a", "b", "c"].map((name) => block("Mux", name)),
      lines: [{ ...line(["a", 2], "b", ["b", 12], ["c", "trigger"]), name: "y" }, line("c")],
    });
    expect(wires(root)).toEqual(["a.2 > b.1", "a.2 > b.12", "a.2 > c.trigger"]);
    expect(root.lines.map(({ name }) => name)).toEqual(["y", "y", "y"]);
  });

  test("a block has its box, its ports and its direction", () => {
    const turns = [
      {},
      { Orientation: "up" },
      { BlockMirror: "on" },
      { BlockRotation: 90 },
      { BlockRotation: 270 },
      { BlockRotation: 270, BlockMirror: "on" },
    ];
    const { blocks } = read({
      blocks: turns.map((turn, index) =>
        block("Gain", `g${index}`, { ...turn, Position: "[-5, 10, 25, 40]", Ports: "[2]" }),
      ),
    }).root;
    expect(blocks.map(({ facing }) => facing)).toEqual(["right", "up", "left", "down", "up", "down"]);
    expect(blocks[0].box).toEqual({ left: -5, top: 10, right: 25, bottom: 40 });
    expect(blocks[0].portCounts).toEqual({ inputs: 2, outputs: 0 });
  });

  test.each(layout === "mdl text" ? ["strings", "object"] : ["strings", "elements", "object"])(
    "a mask as %s",
    (form) => {
      const parameters = {
        node: { value: "[1, 2]", kind: "edit", isEvaluated: true, choices: [] },
        type: { value: "a, b", kind: "popup", isEvaluated: true, choices: ["CSMA/CD (Ethernet)", "a, b"] },
        file: { value: "", kind: "edit", isEvaluated: false, choices: [] },
        logs: { value: "on", kind: "checkbox", isEvaluated: true, choices: [] },
      };
      const [masked] = read({
        blocks: [subsystem("s", { blocks: [] }, { form, parameters, initialization: "k = 1;\nj = 2;" })],
      }).root.blocks;
      expect(masked.mask).toEqual({
        parameters: Object.entries(parameters).map(([name, rest]) => ({ name, ...rest })),
        initialization: "k = 1;\nj = 2;",
      });
    },
  );

  test("each MATLAB Function block gets its own script", () => {
    const [outer, inner] = ["function y = f(u)\ny = u;", "function y = f(u)\ny = -u;"];
    const { blocks } = read({
      blocks: [
        matlabFunction("a/MATLAB\nFunction", outer),
        subsystem("a", { blocks: [matlabFunction("MATLAB\nFunction", inner)] }),
      ],
    }).root;
    expect([blocks[0].script, blocks[1].script, blocks[1].system.blocks[0].script]).toEqual([outer, undefined, inner]);
  });

  test("annotations become plain text", () => {
    const rich =
      "<!DOCTYPE HTML><html><head><style>p { margin: 0 }</style></head><body>\n<p><b>x</b> &lt; 5&#176;</p>\n<p>b<br />c</p></body></html>";
    const annotations = [
      { Name: "<b>", Position: "[1, 2]" },
      { Name: rich, Interpreter: "rich", Position: "[3, 4, 50, 60]" },
      { Position: "[0, 0]" },
    ];
    expect(read({ blocks: [], annotations }).root.annotations).toEqual([
      { text: "<b>", position: [1, 2] },
      { text: "x < 5°\nb\nc", position: [3, 4] },
    ]);
  });

  test("a library is no model", () => {
    expect(() => read({ blocks: [], top: "Library" })).toThrow(
      "misleading.txt: This is a Simulink library, not a model.",
    );
  });

  test("a file that is cut off is refused", () => {
    const bytes = simulinkFile({ blocks: [block("Gain", "g")] }, layout);
    expect(() => readSimulink(bytes.subarray(0, bytes.length - 20), "m")).toThrow(/cut off/);
  });

  test("subsystems nest up to the limit", () => {
    const nested = (depth) => ({ blocks: depth === 0 ? [] : [subsystem("s", nested(depth - 1))] });
    expect(read(nested(200)).root.blocks).toHaveLength(1);
    expect(() => read(nested(201))).toThrow("nested more than 200 deep");
  });
});

describe("text as Simulink writes it", () => {
  test("comments, CR LF, lists over lines, and a text that breaks inside a word", () => {
    const text =
      '# note\nModel {\n System {\n  Block {\n\tBlockType\t Gain\n Name "Ga"\n"in \\"1\\"\\\\n"\n Position [1, 2,\n 3, 4]\n }\n }\n}\nMatData {\n Data " %)30 }{"\n}\n';
    const [gain] = readText(text.replaceAll("\n", "\r\n")).root.blocks;
    expect(gain).toMatchObject({ type: "Gain", name: 'Gain "1"\\n', box: { left: 1, bottom: 4 } });
  });

  test("the active configuration set counts, and its description is not the model's", () => {
    const set = (id, stop) =>
      `Simulink.ConfigSet {\n$ObjectID ${id}\nSimulink.SolverCC {\nDescription ""\nStopTime "${stop}"\n}\n}\n`;
    const active = 'Simulink.ConfigSet {\n$PropName "ActiveConfigurationSet"\n$ObjectID 9\n}\n';
    const { parameters } = readText(
      `Model {\nDescription "mine"\nArray {\n${set(1, 5)}${set(9, 6)}}\n${active}System {\n}\n}`,
    );
    expect([parameters.get("StopTime"), parameters.get("Description")]).toEqual(["6", "mine"]);
  });

  test("an old release's embedded function is told from a chart that holds one", () => {
    const blocks = ["f", "c"].map((name) => `Block {\nBlockType SubSystem\nName "${name}"\nMaskType "Stateflow"\n}`);
    const chart = (id, name, type) =>
      `chart {\nid ${id}\nname "${name}"\n${type}\n}\nstate {\nchart ${id}\neml {\nscript "text"\n}\n}\n`;
    const root = inSystem(blocks.join("\n"), `Stateflow {\n${chart(2, "f", "type EML_CHART")}${chart(5, "c", "")}}`);
    expect(root.blocks.map(({ parameters, script }) => [parameters.get("SFBlockType"), script])).toEqual([
      ["MATLAB Function", "text"],
      ["Chart", undefined],
    ]);
  });

  test("a mask object with one parameter has no array", () => {
    const mask =
      'Object {\n$PropName "MaskObject"\nObject {\n$PropName "Parameters"\nType "edit"\nName "n"\nValue "3"\n}\n}';
    expect(inSystem(`Block {\nBlockType SubSystem\nName s\n${mask}\n}`).blocks[0].mask.parameters).toMatchObject([
      { name: "n", value: "3" },
    ]);
  });

  // In Big5, 功 is A5 5C, and 5C alone is a backslash.
  test.each([
    ["Big5", [0xa5, 0x5c], "功", "big5"],
    ["GBK", [0xd6, 0xd0], "中", "gbk"],
    ["ISO-8859-1", [0xe5], "å", "windows-1252"],
    ["UTF-8", [0xc3, 0xa5], "å", "windows-1252"],
    ["ibm-5348_P100-1997", [0xe5], "å", "windows-1252"],
  ])("saved as %s", (label, bytes, name, encoding) => {
    const [before, after] =
      `Model {\nSavedCharacterEncoding "${label}"\nSystem {\nBlock {\nBlockType Gain\nName "@"\n}\n}\n}`.split("@");
    const model = readSimulink(Uint8Array.from([...strToU8(before), ...bytes, ...strToU8(after)]), "m.mdl");
    expect([model.root.blocks[0].name, model.encoding]).toEqual([name, encoding]);
  });

  test.each([
    ['Block {\nName "a\n}', "m.mdl:4: A text has no closing quote."],
    ["Block {\nPosition [1, 2\n}", 'm.mdl:4: A list has no closing "]".'],
    ["Block {\nName a\n}", "m.mdl:3: A block has no BlockType."],
    ["}", 'm.mdl:5: This "}" closes nothing.'],
    ["Block {\nBlockType Gain\nName a\n}\n".repeat(2), 'm.mdl:7: Two blocks of one system have the Name "a".'],
    ["Line {\nSrcBlock a\n}", 'm.mdl:3: A line is joined to the block "a", which is not in its system.'],
    ["Branch {\n".repeat(100_000), "m.mdl:501: The file is nested more than 500 levels deep"],
  ])("fault %#", (body, message) => expect(() => inSystem(body)).toThrow(message));

  test("other files are named for what they are", () => {
    expect(() => readText("")).toThrow("The file is empty.");
    expect(() => readText("{}")).toThrow("not a Simulink diagram");
    expect(() => readText("version https://git-lfs.github.com/spec/v1\n")).toThrow("git lfs pull");
    expect(() => readSimulink(zipSync({ a: strToU8("") }), "m.slx")).toThrow("not a Simulink diagram");
  });
});

describe("XML as Simulink writes it", () => {
  test("SIDs with colons, port counts, physical ports, empty values and stray control characters", () => {
    const { root } =
      withRoot(`<Block BlockType="Mux" Name="a&#x1A;" SID="7:11"><PortCounts out="3"/><P Name="Tag"/></Block>
      <Line><P Name="Src">7:11#lconn:1</P><P Name="Dst">7:11#ifaction</P></Line><Line><P Name="Dst">7:11#in:1</P></Line>`);
    expect(root.blocks[0].portCounts).toEqual({ inputs: 0, outputs: 3 });
    expect(root.blocks[0].parameters.get("Tag")).toBe("");
    expect(wires(root)).toEqual(["a\ufffd.lconn > a\ufffd.ifaction"]);
  });

  test("the active configuration set counts, and a model workspace is noticed", () => {
    const model = withRoot("", {
      "simulink/configSetInfo.xml":
        '<I><ConfigSet PartName="/simulink/configSet0.xml"/><ConfigSet PartName="/simulink/configSet1.xml" Active="true"/></I>',
      "simulink/configSet1.xml": '<C><Object ClassName="Simulink.SolverCC"><P Name="StopTime">3</P></Object></C>',
      "simulink/modelWorkspace.mxarray": "",
    });
    expect([model.parameters.get("StopTime"), model.hasModelWorkspace]).toEqual(["3", true]);
  });

  const holder = (name, part) => `<Block BlockType="SubSystem" Name="${name}"><System Ref="${part}"/></Block>\n`;
  test.each([
    ["<Block>\n</Line>", `m.slx/${ROOT}:3: The XML is damaged`],
    [holder("a", "system_root"), `${ROOT}:2: The part "${ROOT}" is used twice, or inside itself.`],
    [holder("a", "x") + holder("b", "x"), `${ROOT}:3: The part "simulink/systems/x.xml" is used twice`],
    [holder("a", "y"), 'The part "simulink/systems/y.xml" is missing.'],
    [holder("a", "../../../y"), "leads out of the model's folder"],
    ["<!DOCTYPE a>", "has a declaration"],
    ["<a>".repeat(50_000), "nested more than 500 levels"],
    ['<a b = "/>">/><!-- </a> --><![CDATA[</a>]]>'.repeat(20_000), "nested more than 500 levels"],
  ])("fault %#", (body, message) => {
    expect(() => withRoot(body, { "simulink/systems/x.xml": "<System/>" })).toThrow(message);
  });

  test("a fault in a text package is placed by the line of the whole file", () => {
    const text = strFromU8(simulinkFile({ blocks: [block("Gain", "g", { Gain: "77" })] }, "mdl package")).replace(
      "77",
      "&",
    );
    const wrong = text.split("\n").findIndex((each) => each.includes(">&<")) + 1;
    expect(() => readText(text)).toThrow(`m.mdl:${wrong}: The XML is damaged`);
  });

  test("an archive that states more than the limit is not unpacked", () => {
    const bytes = packParts({ "simulink/blockdiagram.xml": "<a/>" });
    const view = new DataView(bytes.buffer);
    view.setUint32(view.getUint32(bytes.length - 6, true) + 24, 65e6, true);
    expect(() => readSimulink(bytes, "m.slx")).toThrow("more than 64 MB");
  });
});

test("code is UTF-8 if it can be, and is never refused", () => {
  const decode = (bytes, label) => decodeCode(Uint8Array.from(bytes), label);
  expect(decode([0xef, 0xbb, 0xbf, 0xc3, 0xa5], "GBK")).toBe("å");
  expect(decode([0xef, 0xbb, 0xbf, 0x25, 0xe5], "GBK")).toBe("%\ufffd");
  expect(decode([0x25, 0xd6, 0xd0], "GBK")).toBe("%中");
  expect(["UTF-8", "no such", undefined].map((label) => decode([0x25, 0xe5], label))).toEqual(["%å", "%å", "%å"]);
});

test("the diagram that is meant is the user's only one", () => {
  const [model, library] = ["Model", "Library"].map((top) => simulinkFile({ blocks: [], top }));
  const files = {
    "a/tt/init_truetime.m": "",
    "a/tt/examples/servo.slx": model,
    "a/tt/kernel/truetime.slx": library,
    "a/work/blocks.slx": library,
    "a/work/lab.slx": model,
    "a/work/lab.slx.autosave": model,
    "a/work/._lab.slx": "",
    "a/work/slprj/x.mdl": model,
  };
  expect(findDiagrams(folderOf(files))).toEqual({
    diagrams: ["a/work/lab.slx", "a/tt/examples/servo.slx"],
    meant: "a/work/lab.slx",
  });
  expect(findDiagrams(folderOf({ ...files, "a/damaged.mdl": "Model {" })).meant).toBeUndefined();
});

// Models of one shape in any size, for scaling.js. Each takes about as many blocks as it is asked for.

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const block = (id, type, params) => ({ id, type, params });
const wire = (from, to) => ({ from, to });
const SINE = block("source", "sine", { frequency: 10 });
const SCOPE = block("scope", "scope", { sampleTime: 0.01 });

/** The source, these blocks in a row, and a scope. They are listed backwards, which is the harder way. */
function inRow(count, make) {
  const ids = ["source", ...times(count, (index) => `b${index}`)];
  return {
    blocks: [SINE, ...ids.slice(1).map(make), SCOPE].reverse(),
    wires: ids.map((id, index) => wire(`${id}.out`, index < count ? `b${index}.in` : "scope.in1")),
  };
}

/** So many small diagrams side by side, beside the blocks that they share. */
function sideBySide(count, make, shared = []) {
  const parts = times(count, make);
  return {
    blocks: [...shared, ...parts.flatMap(({ blocks }) => blocks)],
    wires: parts.flatMap(({ wires = [] }) => wires),
  };
}

const gain = (id) => block(id, "gain", { gain: 1 });
const lag = (id) => block(id, "transferFunction", { num: [1], den: [1, 1] });
const THROUGH = {
  blocks: [block("in", "inport"), gain("g"), block("out", "outport")],
  wires: [wire("in.out", "g.in"), wire("g.out", "out.in")],
};

// Each kernel has instants of its own.
const KERNEL = `export default function (tt, { offset, receiver }) {
  tt.initKernel("prioFP");
  tt.createPeriodicTask("task", offset, 0.05, (segment) => {
    if (segment === 1) return 0.001;
    tt.analogOut(1, tt.currentTime());
    if (receiver) tt.sendMsg(receiver, 0, 8);
    return -1;
  });
}`;
const kernel = (index, count, more, receiver) =>
  block(`k${index}`, "kernel", {
    init: "k.ts",
    outputs: 1,
    arg: { offset: (0.04 * index) / count, receiver },
    ...more,
  });

export const SHAPES = {
  chain: (size) => inRow(size, gain),
  "fan out and in": (size) => {
    const { blocks, wires } = sideBySide(size, (index) => ({
      blocks: [gain(`g${index}`)],
      wires: [wire("source.out", `g${index}.in`), wire(`g${index}.out`, `sum.in${index + 1}`)],
    }));
    return {
      blocks: [SINE, ...blocks, block("sum", "sum", { signs: "+".repeat(size) }), SCOPE],
      wires: [...wires, wire("sum.out", "scope.in1")],
    };
  },
  "one system of states": (size) => inRow(size, lag),
  "separate integrators": (size) =>
    sideBySide(
      size,
      (index) => ({ blocks: [block(`i${index}`, "integrator")], wires: [wire("source.out", `i${index}.in`)] }),
      [SINE],
    ),
  "unit delays": (size) => inRow(size, (id) => block(id, "unitDelay", { sampleTime: 0.02 })),
  "transport delays": (size) => inRow(size, (id) => block(id, "transportDelay", { delay: 0.1 })),
  subsystems: (size) => inRow(Math.floor(size / 4), (id) => ({ id, type: "subsystem", ...THROUGH })),
  "chained copies": (size) => {
    const params = { count: Math.floor(size / 4), chain: ["out", "in"] };
    const blocks = [block("in", "inport"), block("g", "unitDelay", { sampleTime: 0.02 }), block("out", "outport")];
    return {
      blocks: [SINE, { id: "s", type: "subsystem", params, ...THROUGH, blocks }, SCOPE],
      wires: [wire("source.out", "s.in"), wire("s.out", "scope.in1")],
    };
  },
  gotos: (size) =>
    sideBySide(
      size / 2,
      (index) => ({
        blocks: [
          block(`to${index}`, "goto", { tag: `t${index}` }),
          block(`from${index}`, "from", { tag: `t${index}` }),
        ],
        wires: [wire(index === 0 ? "source.out" : `from${index - 1}.out`, `to${index}.in`)],
      }),
      [SINE],
    ),
  "kernels with scopes": (size) => ({
    files: { "k.ts": KERNEL },
    ...sideBySide(size / 2, (index) => ({
      blocks: [kernel(index, size / 2), block(`s${index}`, "scope")],
      wires: [wire(`k${index}.out1`, `s${index}.in1`)],
    })),
  }),
  "kernels on a bus": (size) => ({
    files: { "k.ts": KERNEL },
    blocks: [
      block("bus", "network", { nodes: size, protocol: "can", rate: 1e9 }),
      ...times(size, (index) => kernel(index, size, { networks: [[1, index + 1]] }, ((index + 1) % size) + 1)),
    ],
  }),
  "scopes on one system": (size) =>
    sideBySide(
      size / 2,
      (index) => ({
        blocks: [lag(`b${index}`), block(`s${index}`, "scope")],
        wires: [
          wire(index === 0 ? "source.out" : `b${index - 1}.out`, `b${index}.in`),
          wire(`b${index}.out`, `s${index}.in1`),
        ],
      }),
      [SINE],
    ),
  "a slider on every gain": (size) => ({
    parameters: { k: 1 },
    sliders: { k: { min: 0, max: 2 } },
    ...inRow(size, (id) => block(id, "gain", { gain: "=k" })),
  }),
  "errors on every block": (size) => ({
    isFaulty: true,
    ...sideBySide(size / 2, (index) => ({
      blocks: [block(`g${index}`, "gain", { gain: "=missing" }), block(`f${index}`, "from", { tag: `t${index}` })],
      wires: [wire(`gone${index}.out`, `g${index}.in`)],
    })),
  }),
};

/** The model with its blocks in rows, as a user would have laid them out. */
export function placed({ blocks, ...model }) {
  const columns = Math.ceil(Math.sqrt(blocks.length));
  const placeOf = (index) => [200 * (columns - (index % columns)), 140 * Math.floor(index / columns)];
  return { ...model, blocks: blocks.map((one, index) => ({ ...one, position: placeOf(index) })) };
}

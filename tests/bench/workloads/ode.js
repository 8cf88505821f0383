// Two systems of differential equations, drawn with integrators, sums, gains and products.
import { median } from "../measure.js";
import { ODEINT, peer } from "../peers.js";
import { wire } from "./atomics.js";

const TOLERANCES = { relTol: 1e-6, absTol: 1e-9 };
const MASSES = 50;

const block = (id, type, params) => ({ id, type, params });
/** Wires these outputs to a block's inputs in1, in2, … */
const into = (id, ...sources) => sources.map((source, index) => wire(source, `${id}.in${index + 1}`));

/** a′ = b, b′ = b − a²b − a, c′ = a − c */
const oscillator = {
  settings: { stopTime: 100_000, ...TOLERANCES },
  blocks: [
    block("a", "integrator", { initial: 2 }),
    block("b", "integrator"),
    block("c", "integrator"),
    block("aab", "product", { operators: "***" }),
    block("bRate", "sum", { signs: "+--" }),
    block("cRate", "sum", { signs: "+-" }),
    block("checked", "scope", { sampleTime: 2000 }),
  ],
  wires: [
    wire("b.out", "a.in"),
    ...into("aab", "a.out", "a.out", "b.out"),
    ...into("bRate", "b.out", "aab.out", "a.out"),
    wire("bRate.out", "b.in"),
    ...into("cRate", "a.out", "c.out"),
    wire("cRate.out", "c.in"),
    ...into("checked", "a.out"),
  ],
};

/** p″ = left − 2p + right − 0.1p′ − p³, for one mass or for a vector of them. */
const masses = (initial) => ({
  blocks: [
    block("v", "integrator", { initial }),
    block("p", "integrator", { initial }),
    block("springs", "gain", { gain: 2 }),
    block("damping", "gain", { gain: 0.1 }),
    block("cube", "product", { operators: "***" }),
    block("force", "sum", { signs: "+-+--" }),
  ],
  wires: [
    wire("force.out", "v.in"),
    wire("v.out", "p.in"),
    wire("p.out", "springs.in"),
    wire("v.out", "damping.in"),
    ...into("cube", "p.out", "p.out", "p.out"),
    ...into("force", "left.out", "springs.out", "right.out", "damping.out", "cube.out"),
  ],
});

/** Sets the positions that `diagram` gives at `positions` between a sine and a wall, as the vector "all". */
const drivenChain = (diagram, positions) => ({
  settings: { stopTime: 20_000, ...TOLERANCES },
  blocks: [
    ...diagram.blocks,
    block("drive", "sine", { frequency: 1 }),
    block("wall", "constant", { value: 0 }),
    block("all", "mux", { inputs: 3 }),
    block("first", "selector", { elements: 1 }),
    block("checked", "scope", { sampleTime: 20_000 }),
  ],
  wires: [
    ...diagram.wires,
    ...into("all", "drive.out", positions, "wall.out"),
    wire(positions, "first.in"),
    ...into("checked", "first.out"),
  ],
});

function neighbours(diagram, all, left, right) {
  return {
    blocks: [
      ...diagram.blocks,
      block("left", "selector", { elements: left }),
      block("right", "selector", { elements: right }),
    ],
    wires: [...diagram.wires, wire(all, "left.in"), wire(all, "right.in")],
  };
}

const countFrom = (first) => Array.from({ length: MASSES }, (_, index) => first + index);

const chainOfVectors = drivenChain(
  neighbours(masses(Array(MASSES).fill(0)), "all.out", countFrom(1), countFrom(3)),
  "p.out",
);

const cell = neighbours(masses(0), "all.out", "=index", "=index + 2");
const chainOfCells = drivenChain(
  {
    blocks: [
      {
        ...block("mass", "subsystem", { count: MASSES }),
        blocks: [block("all", "inport"), ...cell.blocks, block("position", "outport")],
        wires: [...cell.wires, wire("p.out", "position.in")],
      },
    ],
    wires: [wire("all.out", "mass.all")],
  },
  "mass.position",
);

const ode = (name, problem, model, [time, expected, tolerance]) => ({
  name,
  unit: "simulated seconds",
  model: () => model,
  work({ signals, endTime }) {
    const [, value] = signals.checked.find((row) => row[0] === time);
    if (!(Math.abs(value - expected) <= tolerance)) throw new Error(`At ${time} s it has ${value}, not ${expected}.`);
    return endTime;
  },
  peer: peer(ODEINT, "ode", () => [problem, model.settings.stopTime]),
  peerWork: model.settings.stopTime,
  floor: 1 / 3,
  remark(rounds) {
    const steps = median(rounds.map(({ results }) => results.transitions)).toLocaleString("en");
    const evaluations = rounds[0].peer?.figures[0].toLocaleString("en");
    return (
      `${steps} accepted steps of 6 evaluations` + (evaluations ? `; odeint makes ${evaluations} evaluations` : "")
    );
  },
});

const FIRST_MASS_AT_END = [20_000, -0.030544, 0.00001];

export const odes = [
  ode("ode-oscillator", "oscillator", oscillator, [2000, 1.498, 0.0005]),
  ode("ode-chain", "chain", chainOfVectors, FIRST_MASS_AT_END),
  ode("ode-cells", "chain", chainOfCells, FIRST_MASS_AT_END),
];

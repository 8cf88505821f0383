import { defineBlock } from "../define";
import { finite, positive } from "../params";
import { requireWidth } from "../ports";
import { formula, type Term } from "../terms";

export default defineBlock({
  type: "dcMotor",
  title: "DC motor",
  category: "Continuous",
  keywords: ["servo", "electric", "drive", "actuator", "plant"],
  icon: "M12 3A9 9 0 1 0 12 21A9 9 0 1 0 12 3M8 16V8L12 13L16 8V16",
  help: "A permanent-magnet motor that starts at rest: L·current' = voltage − R·current − k·speed, and J·speed' = k·current − b·speed − load.",
  idStem: "motor",
  params: {
    resistance: positive({ label: "Resistance", unit: "Ω", help: "R, of the winding.", default: 1 }),
    inductance: finite({
      label: "Inductance",
      unit: "H",
      help: "L. With 0, the current follows the voltage at once.",
      default: 0.001,
      min: 0,
    }),
    torqueConstant: finite({
      label: "Torque constant",
      unit: "N·m/A",
      help: "k, which is also the volts for each rad/s.",
      default: 0.05,
    }),
    inertia: positive({
      label: "Inertia",
      unit: "kg·m²",
      help: "J, of the rotor and all that it turns.",
      default: 0.0001,
    }),
    friction: finite({
      label: "Friction",
      unit: "N·m·s",
      help: "b: the torque lost for each rad/s.",
      default: 0,
      min: 0,
    }),
  },
  ports: () => ({
    inputs: ["voltage", "load"].map((name) => ({ name, kind: "signal" })),
    outputs: ["angle", "speed", "current"].map((name) => ({ name, kind: "computed" })),
  }),
  follows: () => ["resistance", "inductance", "torqueConstant", "inertia", "friction"],
  face: () => ({ kind: "named", text: "DC motor" }),
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  compute({ resistance, inductance, torqueConstant, inertia, friction }, builder) {
    const [[voltage], [load]] = [builder.input(0), builder.input(1)];
    const [angle, speed] = [builder.state(0), builder.state(0)];
    const drive = formula`${voltage} - ${torqueConstant} * ${speed}`;
    let current: Term = formula`${drive} / ${resistance}`;
    if (inductance > 0) {
      const state = builder.state(0);
      state.rate = formula`(${drive} - ${resistance} * ${state}) / ${inductance}`;
      current = state;
    }
    angle.rate = speed;
    speed.rate = formula`(${torqueConstant} * ${current} - ${friction} * ${speed} - ${load}) / ${inertia}`;
    return [[angle], [speed], [current]];
  },
});

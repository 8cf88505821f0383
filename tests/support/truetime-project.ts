import { block, type DiagramSketch, line, reference } from "./simulink";

/** A kernel writes `level` at time 0, and an integrator sums it: at time 2 the scope shows 2 * gain * level. */
export const TANK: DiagramSketch = {
  stopTime: "2",
  blocks: [
    reference("truetime/TrueTime Kernel", "Controller", {
      sfun: "tank_init",
      args: "level",
      ninputsoutputs: "[0 1]",
      schedoutput: "off",
    }),
    block("Gain", "Valve", { Gain: "gain" }),
    block("Integrator", "Tank"),
    block("Scope", "Level"),
  ],
  lines: [line("Controller", "Valve"), line("Valve", "Tank"), line("Tank", "Level")],
};

export const TANK_CODE = {
  "constants.m": "level = 3;\ngain = level + 2;\n",
  "tank_init.m":
    "function tank_init(level)\nttInitKernel('prioFP');\nttCreatePeriodicTask('fill', 0, 0.5, 'tank_code', level);\n",
  "tank_code.m": "function [exectime, data] = tank_code(segment, data)\nttAnalogOut(1, data);\nexectime = -1;\n",
};

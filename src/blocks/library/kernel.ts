import { KernelModel } from "../../sim/kernel/kernel";
import { EDGE_KINDS } from "../../sim/ports/edge";
import { defineBlock } from "../define";
import { anyValue, choice, code, count, optional } from "../params";
import { numbered, requireWidth } from "../ports";

const TEMPLATE = `import type { Kernel } from "tickloom";

export default function init(tt: Kernel) {
  tt.initKernel("prioFP");

  // A job every 10 ms. Each yield is processor time, during which the task can be preempted.
  tt.createPeriodicTask("control", 0, 0.01, function* () {
    const error = tt.analogIn(1) - tt.analogIn(2);
    yield 0.002;
    tt.analogOut(1, 5 * error);
  });
}
`;

export default defineBlock({
  type: "kernel",
  title: "Kernel",
  category: "Real time",
  keywords: ["truetime kernel", "cpu", "processor", "computer", "task", "controller"],
  icon: "M6 6H18V18H6ZM10 10H14V14H10ZM9 2V6M15 2V6M9 18V22M15 18V22M2 9H6M2 15H6M18 9H22M18 15H22",
  help: "A computer with a real-time kernel. Its init file creates tasks and handlers, whose code takes processor time.",
  idStem: "cpu",
  params: {
    init: code({ label: "Init file", help: "Runs once, before time 0.", suggested: "node.ts", template: TEMPLATE }),
    arg: optional(anyValue({ label: "Argument", help: "Any value, which the init function gets after tt." })),
    inputs: count({ label: "Analog inputs", help: "Read with tt.analogIn.", default: 0, suggested: 2, min: 0 }),
    outputs: count({ label: "Analog outputs", help: "Written with tt.analogOut.", default: 0, suggested: 1, min: 0 }),
    triggers: count({ label: "Triggers", help: "Inputs whose edges invoke a handler.", default: 0, min: 0 }),
    triggerEdge: choice({
      label: "Trigger edge",
      help: "Which changes of sign count.",
      options: EDGE_KINDS,
      default: "rising",
      appliesIf: ({ triggers }) => triggers !== 0,
    }),
  },
  ports: ({ inputs, outputs, triggers }) => ({
    inputs: [...numbered("in", inputs, "signal"), ...numbered("trigger", triggers, "trigger")],
    outputs: numbered("out", outputs, "held"),
  }),
  face: ({ init }) => ({ kind: "card", family: "kernel", file: init }),
  checkWidths: (_, inputs, ports) => requireWidth(1, inputs, ports),
  create: ({ init, arg, inputs, triggers, triggerEdge }, site) =>
    new KernelModel(site.identity, site.context, {
      module: site.module(init),
      arg,
      inputNames: site.inputNames,
      outputNames: site.outputNames,
      inputs: Array.from({ length: inputs }, (_, port) => site.read(port)),
      triggers: Array.from({ length: triggers }, (_, index) => site.readSign(inputs + index)),
      triggerEdge,
      outputs: site.outputNames.map((_, port) => site.signal(port)),
    }),
});

import { KernelModel } from "../../sim/kernel/kernel";
import { EDGE_KINDS } from "../../sim/ports/edge";
import { counted } from "../../text/wording";
import { defineBlock } from "../define";
import { connectKernel, KERNEL_PORTS } from "../kernel-ports";
import { kernelMemberships, NETWORK_LIST } from "../networks/memberships";
import { anyValue, choice, code, count, finite, flag, optional, period, positive, text } from "../params";
import { table } from "../table-param";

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

const TASK_COLUMNS = {
  name: text({ label: "Name", help: "Its row in the schedule.", suggested: "task" }),
  period: period({ label: "Period", help: "From one arrival to the next.", suggested: 0.01 }),
  cost: finite({ label: "Cost", unit: "s", help: "The processor time that each job needs.", min: 0, suggested: 0.001 }),
  deadline: optional(finite({ label: "Deadline", unit: "s", help: "After the arrival. Empty: the period.", min: 0 })),
  priority: optional(
    finite({
      label: "Priority",
      help: "The smallest runs first. Empty: the period in seconds, which is rate-monotonic.",
      min: 0,
    }),
  ),
  start: optional(finite({ label: "Start", unit: "s", help: "The first arrival. Empty: 0.", min: 0 })),
};

export default defineBlock({
  type: "kernel",
  title: "Kernel",
  category: "Real time",
  keywords: ["truetime kernel", "cpu", "processor", "computer", "task", "controller"],
  icon: "M6 6H18V18H6ZM10 10H14V14H10ZM9 2V6M15 2V6M9 18V22M15 18V22M2 9H6M2 15H6M18 9H22M18 15H22",
  help: "A computer with a real-time kernel. Its tasks, from a table or an init file, take processor time.",
  idStem: "cpu",
  params: {
    tasks: table({
      label: "Task table",
      help: "Periodic tasks that only use processor time, and need no code. An empty deadline is the period; empty priorities are rate-monotonic.",
      noun: "task",
      columns: TASK_COLUMNS,
    }),
    policy: choice({
      label: "Policy",
      help: "Without an init file: fixed priorities, deadline-monotonic, or earliest deadline first.",
      options: ["prioFP", "prioDM", "prioEDF"],
      default: "prioFP",
      appliesIf: ({ init }) => init === undefined,
    }),
    init: optional(
      code({ label: "Init file", help: "Runs once, before time 0.", suggested: "node.ts", template: TEMPLATE }),
    ),
    arg: optional(
      anyValue({
        label: "Argument",
        help: "Any value, which the init function gets after tt.",
        appliesIf: ({ init }) => init !== undefined,
      }),
    ),
    inputs: count({ label: "Analog inputs", help: "Read with tt.analogIn.", default: 0, suggested: 2, min: 0 }),
    outputs: count({ label: "Analog outputs", help: "Written with tt.analogOut.", default: 0, suggested: 1, min: 0 }),
    triggers: count({ label: "Triggers", help: "Inputs whose edges invoke a handler.", default: 0, min: 0 }),
    triggerEdge: choice({
      label: "Trigger edge",
      help: "Which changes of sign count.",
      options: EDGE_KINDS,
      default: "rising",
      appliesIf: ({ triggers, triggerChange }) => triggers !== 0 && triggerChange === undefined,
    }),
    triggerChange: optional(
      positive({
        label: "Trigger change",
        help: "Replaces the edges: a trigger fires when its signal has moved by more than this since it last did.",
        appliesIf: ({ triggers }) => triggers !== 0,
      }),
    ),
    vectorPorts: flag({
      label: "Vector ports",
      help: "Gives it the ports in, trigger and out instead, each a vector whose element n is channel n.",
    }),
    networks: NETWORK_LIST,
    clockOffset: finite({
      label: "Clock offset",
      unit: "s",
      help: "What the kernel's clock reads at time 0.",
      default: 0,
      group: "Clock and energy",
    }),
    clockDrift: positive({
      label: "Clock drift",
      help: "By what share the clock is fast: 0.01 is 1%.",
      default: 0,
      above: -1,
      group: "Clock and energy",
    }),
    showsEnergy: flag({
      label: "Energy ports",
      help: "Shows the ports for a battery. With energy open, it runs on mains.",
      group: "Clock and energy",
    }),
  },
  presets: [
    {
      title: "Task set",
      help: "A kernel with a table of periodic tasks, for trying a schedule without writing code.",
      keywords: ["table", "schedulability", "rate-monotonic", "edf"],
      id: "cpu",
      params: {
        tasks: [
          { name: "fast", period: 0.05, cost: 0.02 },
          { name: "slow", period: 0.12, cost: 0.05 },
        ],
      },
    },
  ],
  ...KERNEL_PORTS,
  face: ({ init, tasks }) => ({
    kind: "card",
    family: "kernel",
    file: init ?? (tasks.length > 0 ? counted(tasks.length, "task") : "?"),
  }),
  check({ init, tasks, policy }) {
    if (init === undefined && tasks.length === 0) {
      return {
        param: "init",
        cause: '"init" is missing, and the task table is empty.',
        cure: "Name an init file, or add a task.",
      };
    }
    const names = new Set<string>();
    const twice = tasks.find(({ name }) => names.size === names.add(name).size);
    if (twice)
      return { param: "tasks", cause: `Two tasks have the name "${twice.name}".`, cure: "Rename one of them." };
    const unranked = tasks.filter(({ priority }) => priority === undefined);
    if (unranked.length === 0 || unranked.length === tasks.length || (init === undefined && policy !== "prioFP"))
      return undefined;
    return {
      severity: "warning",
      param: "tasks",
      cause: `Only some tasks have a priority, so "${unranked[0].name}" gets its period, ${unranked[0].period}, for one.`,
      cure: "Give every task a priority, or none.",
    };
  },
  memberships: ({ networks }) => kernelMemberships(networks),
  create({ init, tasks, ...rest }, site) {
    return new KernelModel(site.identity, site.context, {
      ...rest,
      ...connectKernel(rest, site),
      module: init === undefined ? undefined : site.module(init),
      table: tasks,
      blockSystem: site.blockSystem,
      parameter: site.parameter,
    });
  },
});

// A kernel's ports: one for each channel, or with `vectorPorts` one for each kind of channel.
import type { KernelSetup } from "../sim/kernel/kernel";
import { levelAfter, signOf } from "../sim/ports/edge";
import type { Complaint, InputWidths, NextLevel, Ports, Site } from "./define";
import { numbered, requireSpreadable, requireWidth } from "./ports";

interface PortParams {
  inputs: number;
  outputs: number;
  triggers: number;
  triggerChange: number | undefined;
  vectorPorts: boolean;
  showsEnergy: boolean;
}

const [IN, TRIGGER, OUT] = [0, 1, 0];
const NO_CHANNEL = -1;

export const KERNEL_PORTS = {
  ports({ inputs, outputs, triggers, vectorPorts, showsEnergy }: PortParams): Ports {
    // A vector of no channels is still there, so that its wire may stay: it is not read, or is 0.
    const portsFor = <const Kind>(name: string, count: number, kind: Kind) =>
      vectorPorts ? [{ name, kind, isHidden: count === 0 }] : numbered(name, count, kind);
    return {
      inputs: [
        ...portsFor("in", inputs, "signal"),
        ...portsFor("trigger", triggers, "trigger"),
        { name: "energy", kind: "signal", isHidden: !showsEnergy },
      ],
      outputs: [...portsFor("out", outputs, "held"), { name: "power", kind: "held", isHidden: !showsEnergy }],
    };
  },
  widths: ({ outputs, vectorPorts }: PortParams): number[] =>
    vectorPorts ? [Math.max(1, outputs), 1] : Array<number>(outputs + 1).fill(1),
  checkWidths({ inputs, triggers, vectorPorts }: PortParams, widths: InputWidths, ports: Ports): Complaint | undefined {
    if (!vectorPorts) return requireWidth(1, widths, ports);
    return (
      (inputs > 0 ? requireSpreadable("inputs", inputs, widths[IN], "in") : undefined) ??
      (triggers > 0 ? requireSpreadable("triggers", triggers, widths[TRIGGER], "trigger") : undefined) ??
      requireWidth(1, widths.with(IN, 1).with(TRIGGER, 1), ports)
    );
  },
  channelOf: ({ outputs, vectorPorts }: PortParams, port: number, element: number): number =>
    !vectorPorts ? port : port !== OUT ? outputs : outputs > 0 ? element : NO_CHANNEL,
};

type Channels = Pick<KernelSetup, "inputs" | "triggers" | "firstTrigger" | "outputs">;

function scalarChannels({ inputs, triggers }: PortParams, site: Site, levels: NextLevel): Channels {
  const triggerPorts = Array.from({ length: triggers }, (_, index) => inputs + index);
  return {
    inputs: Array.from({ length: inputs }, (_, port) => site.read(port)),
    triggers: triggerPorts.flatMap((port) => site.readLevels(port, 1, levels, port)),
    firstTrigger: inputs,
    outputs: site.outputNames.map((_, port) => site.signal(port)),
  };
}

function vectorChannels({ inputs, outputs, triggers }: PortParams, site: Site, levels: NextLevel): Channels {
  const firstTrigger = site.inputNames.length + site.links().length;
  return {
    inputs: inputs > 0 ? site.readEach(IN, inputs) : [],
    triggers: triggers > 0 ? site.readLevels(TRIGGER, triggers, levels, firstTrigger) : [],
    firstTrigger,
    outputs: [...Array.from({ length: outputs }, () => site.signal(OUT)), site.signal(OUT + 1)],
  };
}

export function connectKernel(
  params: PortParams,
  site: Site,
): Channels & Pick<KernelSetup, "inputNames" | "outputNames" | "energy" | "links"> {
  const { triggerChange, vectorPorts } = params;
  const { inputNames, outputNames } = site;
  const levels: NextLevel =
    triggerChange === undefined ? signOf : (value, level) => levelAfter(value, level, triggerChange);
  const energyPort = inputNames.length - 1;
  return {
    ...(vectorPorts ? vectorChannels : scalarChannels)(params, site, levels),
    inputNames,
    outputNames,
    energy: site.isWired(energyPort) ? site.readSign(energyPort) : undefined,
    links: site.links(),
  };
}

import { type Block, type Diagram, FORMAT, type ModelDocument, own } from "../model/document";
import type { Variables } from "../model/matlab-values";
import { formatProblem, isError, ModelError } from "../model/problem";
import { parseModel } from "../model/read";
import { wireEnd } from "../model/wire-ends";
import type { Sources } from "../script/sources";
import { SimulationError } from "../sim/devs/error";
import type { BlockSystem, BlockSystemStep } from "../sim/ports/context";
import { didYouMean } from "../text/wording";
import { checkDiagram, type CheckOptions } from "./check";
import type { Netlist, Part } from "./netlist";
import { RunSignals } from "./readers";
import { feedsThrough, orderOfEvaluation, termsAt, termsOf } from "./signals";
import { portsOf } from "./subsystems";

/** The diagram as a subsystem, with a stepwise source at each input and a scope at the outputs, for the checks to see. */
function framed(home: ModelDocument, contents: Diagram, use: Block): ModelDocument {
  const { inputs, outputs } = portsOf(contents);
  const [sources, sink] = [inputs.map((_, index) => `${use.id} in${index + 1}`), `${use.id} out`];
  return {
    format: FORMAT,
    settings: { stopTime: 0 },
    parameters: home.parameters,
    definitions: home.definitions,
    blocks: [
      use,
      { id: sink, type: "scope", params: { inputs: Math.max(outputs.length, 1) } },
      ...sources.map((id) => ({ id, type: "step", params: { time: 0 } })),
    ],
    wires: [
      ...inputs.map(({ name }, index) => ({ from: wireEnd(sources[index], "out"), to: wireEnd(use.id, name) })),
      ...outputs.map(({ name }, index) => ({ from: wireEnd(use.id, name), to: wireEnd(sink, `in${index + 1}`) })),
    ],
  };
}

function findDiagram(name: string, model: ModelDocument, sources: Sources): ModelDocument {
  const use = { id: name, type: "subsystem" };
  const definition = own(model.definitions, name);
  if (definition) return framed(model, definition, { ...use, params: { definition: name } });
  for (const file of [`${name}.tickloom.json`, name]) {
    const text = sources.text(file);
    if (text === undefined) continue;
    const home = parseModel(text, file);
    return { ...framed(home, home, { ...use, blocks: home.blocks, wires: home.wires }), setup: home.setup };
  }
  throw new SimulationError({
    cause: `There is no diagram "${name}".`,
    cure:
      didYouMean(name, Object.keys({ ...model.definitions, ...model.files })) ??
      "Name one of the model's definitions, or a model file in its folder.",
  });
}

function instantiate({ parts }: Netlist, sources: readonly Part[], sink: Part): BlockSystemStep {
  const signals = new RunSignals(Infinity);
  const stages = orderOfEvaluation(parts).flatMap((part) => {
    const { definition, params, inputs, outputs } = part;
    const system = definition.discrete?.system(params, outputs[0].width);
    if (!system) return [];
    const read = signals.generator.vectorReader(termsAt(inputs[0], system.inputWidth));
    const [input, output] = [new Float64Array(system.inputWidth), signals.signalOf(outputs[0]).values];
    return { system, read, input, output, needsInput: feedsThrough(part) };
  });
  const inports = sources.map(({ outputs }) => signals.signalOf(outputs[0]).values);
  const readOutports = signals.generator.vectorReader(sink.inputs.flatMap((input) => termsAt(input)));
  const outports = new Float64Array(sink.inputs.length);
  return (inputs, now) => {
    inports.forEach((values, index) => (values[0] = inputs[index]));
    for (const { system, read, input, output, needsInput } of stages) {
      if (needsInput) read(now, input);
      system.output(input, output);
    }
    readOutports(now, outports);
    for (const { system, read, input } of stages) {
      read(now, input);
      system.update(input);
    }
    return Array.from(outports);
  };
}

function compile(name: string, model: ModelDocument, options: CheckOptions): BlockSystem {
  const { netlist, findings } = checkDiagram(model, { ...options, isCalled: true });
  const error = findings.problems.find(isError);
  if (error) throw new ModelError([error]);
  const [sink, ...sources] = netlist.parts.filter(({ level }) => level === netlist.top);
  const misfit = netlist.parts.find(
    ({ level, states, companions, definition }) =>
      level !== netlist.top && (states.length + companions.length > 0 || (definition.create && !definition.discrete)),
  );
  if (misfit) {
    throw new SimulationError({
      cause: `The diagram "${name}" holds "${misfit.path.slice(1).join("/")}", a block of type "${misfit.definition.type}", which needs time to pass.`,
      cure: "A call takes no time: use only discrete-time blocks and those without a state.",
    });
  }
  const outports = sink.inputs.flatMap((input) => input.sources);
  const wide = outports.find((output) => termsOf(output).length > 1);
  if (wide) {
    throw new SimulationError({
      cause: `The output "${wide.name}" of the diagram "${name}" has the width ${wide.width}.`,
      cure: "Split it with a demux, and give each element an output port.",
    });
  }
  return {
    inputCount: sources.length,
    outputCount: outports.length,
    instantiate: () => instantiate(netlist, sources, sink),
  };
}

interface CalledDiagrams {
  blockSystem: (name: string) => BlockSystem;
  /** Those called so far that depend on one of the model's parameters. */
  calledDiagramsUsing: (parameter: string) => string[];
}

/** Finds and compiles the diagrams that a run's code calls, each when it is first asked for. */
export function blockSystemsOf(model: ModelDocument, sources: Sources, base: Variables): CalledDiagrams {
  const compiled = new Map<string, BlockSystem>();
  const seed = model.settings?.seed;
  function checkOf(name: string): [ModelDocument, CheckOptions] {
    const diagram = findDiagram(name, model, sources);
    // A definition shares the model's parameters, and so their draws. Another file's parameters are its own.
    const path = own(model.definitions, name) ? [] : [name];
    return [diagram, { variables: base.inner(), seed, path }];
  }
  function calledDiagramsUsing(parameter: string): string[] {
    return [...compiled.keys()].filter((name) => {
      const diagram = findDiagram(name, model, sources);
      if (diagram.parameters !== model.parameters) return false;
      const { parts } = checkDiagram(diagram, { isCalled: true, seed, tunable: new Set([parameter]) }).netlist;
      return parts.some(({ isTunable }) => isTunable);
    });
  }
  function blockSystem(name: string): BlockSystem {
    try {
      const system = compiled.get(name) ?? compile(name, ...checkOf(name));
      compiled.set(name, system);
      return system;
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // The run is under way, so this is a failure of the call and not of the model as a whole.
      throw new SimulationError({ cause: `The diagram "${name}" cannot be used. ${formatProblem(error.problems[0])}` });
    }
  }
  return { blockSystem, calledDiagramsUsing };
}

import type { Complaint, InputPort, InputWidths, OutputPort, Ports } from "./define";

/** `in1`, `in2`, … */
export function numbered<const Kind>(stem: string, count: number, kind: Kind): { name: string; kind: Kind }[] {
  return Array.from({ length: count }, (_, index) => ({ name: `${stem}${index + 1}`, kind }));
}

export const SIGNAL_IN: readonly InputPort[] = [{ name: "in", kind: "signal" }];
export const COMPUTED_OUT: readonly OutputPort[] = [{ name: "out", kind: "computed" }];
export const IN_AND_OUT: Ports = { inputs: SIGNAL_IN, outputs: COMPUTED_OUT };
export const COMPUTED_SOURCE: Ports = { inputs: [], outputs: COMPUTED_OUT };
export const HELD_SOURCE: Ports = { inputs: [], outputs: [{ name: "out", kind: "held" }] };

/** Element `index` of a vector param, where one number stands for all. */
export function elementOf<Element>(values: readonly Element[], index: number): Element {
  return values.length === 1 ? values[0] : values[index];
}

/** The width rules of a block that works element by element and spreads scalars. It names its vector params. */
export function elementwise<const Name extends string = never>(...vectors: Name[]) {
  type Vectors = Readonly<Record<Name, readonly number[]>>;
  return {
    widths: (params: Vectors, inputs: InputWidths): number[] => [
      Math.max(1, ...inputs, ...vectors.map((name) => params[name].length)),
    ],
    checkWidths(params: Vectors, inputs: InputWidths, ports: Ports): Complaint | undefined {
      const wide = [
        ...inputs.map((width, index) => ({ what: `input "${ports.inputs[index].name}"`, width, param: undefined })),
        ...vectors.map((name) => ({ what: `"${name}"`, width: params[name].length, param: name })),
      ].filter(({ width }) => width > 1);
      const other = wide.find(({ width }) => width !== wide[0].width);
      return (
        other && {
          param: other.param,
          cause: `The widths differ: ${wide[0].what} has ${wide[0].width} elements, but ${other.what} has ${other.width}.`,
          cure: "Make them equally wide, or one of them a scalar.",
        }
      );
    },
  };
}

/** Complains of the first input that is neither open nor `width` wide. */
export function requireWidth(width: number, inputs: InputWidths, ports: Ports): Complaint | undefined {
  const port = inputs.findIndex((given) => given !== 0 && given !== width);
  if (port < 0) return undefined;
  return {
    cause: `Input "${ports.inputs[port].name}" takes a signal of width ${width}, but its wire has the width ${inputs[port]}.`,
    cure: inputs[port] > width ? "Split the vector with a demux." : "Gather its elements with a mux.",
  };
}

/** Complains of an input that is neither open, nor a scalar, nor as wide as a param says. */
export function requireSpreadable(param: string, wanted: number, given: number, input: string): Complaint | undefined {
  if (given <= 1 || given === wanted) return undefined;
  return {
    param,
    cause: `"${param}" is ${wanted}, but the wire to the input "${input}" has the width ${given}.`,
    cure: `Set "${param}" to ${given}, or give that input a signal of width ${wanted}.`,
  };
}

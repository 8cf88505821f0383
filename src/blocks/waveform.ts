import { StepwiseSource, type Waveform } from "../sim/discrete/stepwise-source";
import type { Site } from "./define";

/** The atomic model of a source, which plays another waveform from the moment that it is tuned. */
export function waveformSource<Params>(
  params: Params,
  site: Site,
  waveformOf: (params: Params, width: number) => Waveform,
): StepwiseSource {
  const signal = site.signal(0);
  const retune = (tuned: unknown) => waveformOf(tuned as Params, signal.values.length);
  return new StepwiseSource(site.identity, site.context, signal, retune(params), retune);
}

/** The waveform whose elements are those of `width` scalar ones. */
export function sideBySide(width: number, waveformOf: (element: number) => Waveform): Waveform {
  const waveforms = Array.from({ length: width }, (_, element) => waveformOf(element));
  if (width === 1) return waveforms[0];
  return (now) => {
    const pieces = waveforms.map((waveform) => waveform(now));
    return { value: pieces.map(({ value }) => value[0]), until: Math.min(...pieces.map(({ until }) => until)) };
  };
}

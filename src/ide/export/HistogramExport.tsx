import type { Sample } from "../../run/sample";
import { histogramFigure } from "./charts";
import { ExportMenu } from "./ExportMenu";

interface Props {
  sample: Sample;
  bins: number;
  /** Such as "Histogram of the delays". */
  label: string;
  colour: string;
  bound?: number;
}

export function HistogramExport({ sample, bins, label, colour, bound }: Props) {
  const quantity = label.replace(/^Histogram of (the )?/, "");
  const title = quantity.charAt(0).toUpperCase() + quantity.slice(1);
  function table() {
    const { from, binWidth, counts } = sample.histogram(bins);
    const rows = counts.map((count, bin) => [Number((from + bin * binWidth).toPrecision(12)), count]);
    return { header: ["middle of the bin (s)", "count"], rows };
  }
  const figure = () => histogramFigure(sample.histogram(bins), title, colour, bound);
  return <ExportMenu name={quantity} label={`Download the plot of the ${quantity}`} figure={figure} table={table} />;
}

import { fullNameOf, type ModelNode, notationOf, ROOT, type TraceMessage } from "../../run/debug/trace";

const COLUMN_WIDTH = 112;
const MOST_COLUMNS = 40;

/** The root, and the models that these messages pass between, in the order of the tree. */
export function columnsOf(messages: readonly TraceMessage[]): number[] {
  return [...new Set(messages.flatMap(({ from, to }) => [from, to]))].slice(0, MOST_COLUMNS).sort((a, b) => a - b);
}

export function ColumnHeads({ columns, models }: { columns: readonly number[]; models: readonly ModelNode[] }) {
  return columns.map((model) => (
    <span
      key={model}
      role="columnheader"
      className={`column-head ellipsis ${model !== ROOT && models[model].isAtomic ? "simulator" : ""}`}
      style={{ width: COLUMN_WIDTH }}
      title={fullNameOf(models, model)}
    >
      {model === ROOT ? "root" : models[model].name}
    </span>
  ));
}

/** One message as an arrow between two lifelines. */
export function Arrow({ message, columns }: { message: TraceMessage; columns: readonly number[] }) {
  const across = (column: number) => (column + 0.5) * COLUMN_WIDTH;
  const [from, to] = [message.from, message.to].map((model) =>
    across(columns.includes(model) ? columns.indexOf(model) : columns.length),
  );
  const back = Math.sign(from - to) * 6;
  return (
    <span role="gridcell" title={message.sentence} aria-label={message.sentence}>
      <svg
        className={`arrow ${message.kind === "done" ? "done" : ""}`}
        width={columns.length * COLUMN_WIDTH}
        height={24}
        aria-hidden
      >
        <path className="lifelines" d={columns.map((_, column) => `M${across(column)} 0v24`).join("")} />
        <path className="shaft" d={`M${from} 18H${to}`} />
        <path className="head" d={`M${to} 18l${back} -3.5v7z`} />
        <text x={(from + to) / 2} y={13}>
          {notationOf(message)}
        </text>
      </svg>
    </span>
  );
}

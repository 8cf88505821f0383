import { X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { RunRow } from "../../../run/sweep/rows";
import { IconButton } from "../../shell/IconButton";
import type { Setup } from "./choices";
import { Select } from "./Controls";
import { usePage } from "./paging";
import { type Combination, nameOf } from "./data";
import { figure } from "./wording";

type Order = "largest" | "least" | "seed";

interface Props {
  setup: Setup;
  /** Several, if their marks lie on each other. */
  combinations: Combination[];
  onOpenRun: (row: RunRow) => void;
  onClose: () => void;
}

/** The runs behind a mark, or behind a row of the table. */
export function GroupRuns({ setup: { results, metric }, combinations, onOpenRun, onClose }: Props) {
  const section = useRef<HTMLElement>(null);
  const [key, setKey] = useState<string>();
  const [order, setOrder] = useState<Order>("largest");
  const combination = combinations.find((one) => one.key === key) ?? combinations[0];
  const hasMetric = results.metrics.length > 0;

  const hasTrouble = (row: RunRow) => Number(row.status !== "finished" || row.hasBrokenLimit);
  const sizeOf = (row: RunRow) => (hasMetric ? (metric.read(row) ?? Infinity) : 0);
  const worstFirst = (a: RunRow, b: RunRow) => hasTrouble(b) - hasTrouble(a) || sizeOf(b) - sizeOf(a) || 0;
  const orders = { largest: worstFirst, least: (a: RunRow, b: RunRow) => sizeOf(a) - sizeOf(b) || 0, seed: () => 0 };
  const { page, more } = usePage(combination.rows.toSorted(orders[order]));

  const opener = useRef(document.activeElement);
  useEffect(() => section.current?.focus(), []);
  function close(): void {
    if (opener.current instanceof HTMLElement) opener.current.focus();
    onClose();
  }

  return (
    <section
      className="result-runs"
      aria-label={`Runs of ${nameOf(results, combination)}`}
      tabIndex={-1}
      ref={section}
      onKeyDown={(event) => event.key === "Escape" && (event.stopPropagation(), close())}
    >
      <div className="result-controls">
        {combinations.length > 1 ? (
          <Select
            label="Runs of"
            value={combination.key}
            options={combinations.map((one) => [one.key, nameOf(results, one)])}
            onChange={setKey}
          />
        ) : (
          <h3 className="heading ellipsis">{nameOf(results, combination)}</h3>
        )}
        <span className="spacer" />
        <Select<Order>
          label="Order"
          value={order}
          options={[
            ["largest", hasMetric ? "trouble, then largest" : "trouble first"],
            ...(hasMetric ? [["least", "least first"] as const] : []),
            ["seed", "by seed"],
          ]}
          onChange={setOrder}
        />
        <IconButton label="Close the list of runs" icon={X} onClick={close} />
      </div>
      <ul>
        {page.map((row) => (
          <li key={row.index}>
            <button className="row-button" title={row.message || undefined} onClick={() => onOpenRun(row)}>
              <span className="link">Open seed {row.seed}</span>
              {hasMetric && <span>{`${metric.title} ${figure(metric.read(row), 6)}`}</span>}
              {row.status !== "finished" && <span className="warning">{row.status}</span>}
              <span className="muted ellipsis">{row.message}</span>
            </button>
          </li>
        ))}
        {more && <li>{more}</li>}
      </ul>
    </section>
  );
}

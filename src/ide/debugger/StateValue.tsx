import { formatNumber } from "../../text/quantities";
import { openCode } from "../shell/navigation";

const MOST_ITEMS = 100;
const OPEN_DEPTH = 3;
const CODE_PLACE = /^(.+\.(?:[jt]s|m)):(\d+)$/;

const isNested = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

function textOf(value: unknown): string {
  if (Array.isArray(value))
    return value.length === 0
      ? "none"
      : value.slice(0, MOST_ITEMS).map(textOf).join(", ") + (value.length > MOST_ITEMS ? ", …" : "");
  return typeof value === "number" ? formatNumber(value, 12) : isNested(value) ? "none" : String(value);
}

/** Each with its label. The items of a list go by their names, if they have any. */
function entriesOf(value: Record<string, unknown>): [key: string, label: string, item: unknown][] {
  return Object.entries(value).flatMap(([key, item]): [string, string, unknown][] => {
    if (item === undefined) return [];
    if (!Array.isArray(value)) return [[key, key, item]];
    if (!isNested(item) || typeof item.name !== "string") return [[key, String(Number(key) + 1), item]];
    const { name, ...rest } = item;
    return [[key, name, rest]];
  });
}

function Field({ label, value, before, depth }: { label: string; value: unknown; before: unknown; depth: number }) {
  const changed = differ(value, before) ? "is-changed" : "";
  if (isNested(value) && (Array.isArray(value) ? value.some(isNested) : Object.keys(value).length > 0)) {
    return (
      <details open={depth < OPEN_DEPTH && (depth === 0 || value.state !== "idle")}>
        <summary className={changed}>
          {label} {typeof value.state === "string" && <span className="muted">{value.state}</span>}
        </summary>
        <StateValue value={value} before={before} depth={value.job ? depth : depth + 1} />
      </details>
    );
  }
  const place = typeof value === "string" ? CODE_PLACE.exec(value) : null;
  return (
    <div
      className={`state-field ${changed}`}
      title={changed && `Before: ${before === undefined ? "nothing" : textOf(before)}`}
    >
      <span className="muted">{label}</span>
      {place ? (
        <button className="link mono" onClick={() => openCode(place[1], Number(place[2]))}>
          {textOf(value)}
        </button>
      ) : (
        <span className="mono">{textOf(value)}</span>
      )}
    </div>
  );
}

/** Plain data as a tree, tinted where it differs from `before`. */
export function StateValue({ value, before, depth = 0 }: { value: unknown; before: unknown; depth?: number }) {
  if (!isNested(value)) return <p className="muted">In so large a model, only what changes near the cursor is kept.</p>;
  const [entries, earlier] = [
    entriesOf(value),
    new Map(isNested(before) ? entriesOf(before).map(([key, , item]) => [key, item]) : []),
  ];
  return (
    <div className="state-value">
      {entries.slice(0, MOST_ITEMS).map(([key, label, item]) => (
        <Field key={key} label={label} value={item} before={earlier.get(key)} depth={depth} />
      ))}
      {entries.length > MOST_ITEMS && <p className="muted">and {entries.length - MOST_ITEMS} more</p>}
    </div>
  );
}

import type { ReactNode } from "react";
import type { Json } from "../../model/document";
import type { Range } from "../../model/experiments";
import { counted } from "../../text/wording";
import { useDraft } from "../inspector/draft";
import { ProblemLines, TextField } from "../inspector/Field";
import { fromFieldText, plainText } from "../inspector/field-text";
import { Refusal } from "../inspector/refusal";
import { attempt } from "./attempt";
import { asSpacing, type Spacing, spacingOf, SPACINGS } from "./spacing";
import { holdsRange, parseValueList, valueListText } from "./value-lists";

const LONGEST_PREVIEW = 6;

interface Props {
  /** The parameter's name, or "Seeds". */
  label: string;
  given: Json[] | Range;
  /** Its values, or a `ModelError`. */
  writeOut: () => Json[];
  spacings?: Spacing[];
  names?: readonly string[];
  action?: ReactNode;
  onChange: (given: Json[] | Range) => Refusal | void;
}

function preview(values: Json[]): string {
  const shown = values.length > LONGEST_PREVIEW ? [...values.slice(0, 3), "…", ...values.slice(-1)] : values;
  return `${counted(values.length, "value")}: ${shown.map(plainText).join(", ")}`;
}

type Part = "from" | "to" | "step" | "count";

function RangePart({ label, part, range, onChange }: Pick<Props, "label" | "onChange"> & { part: Part; range: Range }) {
  const { control, refusal } = useDraft(String(range[part] ?? ""), (text) => {
    const value = fromFieldText(text, { kind: "number", unit: "s" });
    if (part === "count" && !(Number.isSafeInteger(value) && Number(value) > 0))
      return new Refusal("The count must be a whole number, 1 or more.");
    if (typeof value === "number" || (value === undefined && part === "step"))
      return onChange({ ...range, [part]: value });
    return new Refusal(`"${part}" must be a number, such as 0.5 or 6 ms.`);
  });
  return (
    <>
      <label>
        <span className="muted">{part}</span>
        <input
          className="input mono"
          aria-label={`${label}: ${part}`}
          aria-invalid={refusal !== undefined}
          placeholder={part === "step" ? "1" : undefined}
          {...control}
        />
      </label>
      {refusal && <p className="note error">{refusal.message}</p>}
    </>
  );
}

/** The values of one parameter, or the seeds: a list or a range. */
export function ValuesField({ label, given, writeOut, spacings, names = [], action, onChange }: Props) {
  const { value: values, problems } = attempt(writeOut);
  const spacing = spacingOf(given);

  function commitList(text: string): Refusal | void {
    if (holdsRange(text))
      return new Refusal(`For a range, choose "${SPACINGS.steps}" above. A text like this needs double quotes.`);
    const list = parseValueList(text, names);
    if (!list) return new Refusal("A bracket or a quotation mark is not closed.");
    return list.length > 0 ? onChange(list) : new Refusal("Give at least one value. Commas go between values.");
  }

  return (
    <div className="values-field" role="group" aria-label={label}>
      <div className="line">
        <strong className="ellipsis spacer">{label}</strong>
        <select
          className="input"
          aria-label={`${label}: spacing`}
          value={spacing}
          onChange={({ target }) => onChange(asSpacing(target.value as Spacing, given, values ?? []))}
        >
          {Object.entries(SPACINGS)
            .filter(([id]) => id === spacing || (spacings?.includes(id as Spacing) ?? true))
            .map(([id, title]) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
        </select>
        {action}
      </div>
      {Array.isArray(given) ? (
        <TextField
          label={`${label}: values`}
          style="long"
          isWide
          text={valueListText(given, names)}
          onCommit={commitList}
        />
      ) : (
        <div className="range">
          {(["from", "to", spacing === "steps" ? "step" : "count"] as const).map((part) => (
            <RangePart key={part} label={label} part={part} range={given} onChange={onChange} />
          ))}
        </div>
      )}
      {values && <p className="note muted ellipsis">{preview(values)}</p>}
      <ProblemLines problems={problems} />
    </div>
  );
}

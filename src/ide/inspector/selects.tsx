import type { ComponentProps } from "react";
import { FieldFrame } from "./Field";

type Option = readonly [value: string, title: string];

interface SelectFieldProps extends Omit<ComponentProps<typeof FieldFrame>, "children"> {
  chosen: string;
  options: readonly Option[];
  onChoose: (value: string) => void;
}

export function SelectField({ chosen, options, onChoose, ...frame }: SelectFieldProps) {
  return (
    <FieldFrame {...frame}>
      {(props) => (
        <select {...props} className="input" value={chosen} onChange={({ target }) => onChoose(target.value)}>
          {options.map(([value, title], index) => (
            <option key={index} value={value}>
              {title}
            </option>
          ))}
        </select>
      )}
    </FieldFrame>
  );
}

/** A list that does something when an entry is chosen, and keeps no value. */
export function ActionSelect({ label, choices }: { label: string; choices: { title: string; choose: () => void }[] }) {
  if (choices.length === 0) return null;
  return (
    <select
      className="input"
      aria-label={label}
      value=""
      onChange={({ target }) => choices[Number(target.value)].choose()}
    >
      <option value="" hidden>
        {label}…
      </option>
      {choices.map(({ title }, index) => (
        <option key={index} value={index}>
          {title}
        </option>
      ))}
    </select>
  );
}

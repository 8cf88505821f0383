import { type ReactNode, useId } from "react";
import { isError, type Problem } from "../../model/problem";
import { FixButton } from "../output/FixButton";
import { useDraft } from "./draft";
import type { Refusal } from "./refusal";

interface FrameProps {
  label: string;
  unit?: string;
  help?: string;
  /** What the value comes to. */
  result?: string;
  problems?: readonly Pick<Problem, "severity" | "cause" | "cure" | "fix">[];
  /** A button beside the control. */
  action?: ReactNode;
  /** Puts the label above, and gives the control the whole width. */
  isWide?: boolean;
}

interface ControlProps {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

export function ProblemLines({ problems }: { problems: NonNullable<FrameProps["problems"]> }) {
  return problems.map(({ severity, cause, cure, fix }, index) => (
    <p key={index} className={`note ${severity}`}>
      {cause} {cure} {fix && <FixButton fix={fix} className="link" />}
    </p>
  ));
}

/** A label, a control, and under them its result, its help and its problems. */
export function FieldFrame({
  label,
  unit,
  help,
  result,
  problems = [],
  action,
  isWide,
  children,
}: FrameProps & { children: (props: ControlProps) => ReactNode }) {
  const id = useId();
  return (
    <div className={isWide ? "field wide" : "field"}>
      <label htmlFor={id}>
        {label}
        {unit && unit !== "s" && <span className="muted"> ({unit})</span>}
      </label>
      <div className="control">
        {children({ id, "aria-describedby": `${id}-notes`, "aria-invalid": problems.some(isError) })}
        {action}
      </div>
      <div className="notes" id={`${id}-notes`}>
        {result !== undefined && <p className="note result mono ellipsis">= {result}</p>}
        {help && problems.length === 0 && <p className="note muted">{help}</p>}
        <ProblemLines problems={problems} />
      </div>
    </div>
  );
}

interface TextFieldProps extends FrameProps {
  text: string;
  placeholder?: string;
  /** `long` wraps, and `prose` also takes line breaks. */
  style?: "plain" | "mono" | "long" | "prose";
  onCommit: (text: string) => Refusal | void;
}

export function TextField({ text, placeholder, style = "mono", onCommit, problems = [], ...frame }: TextFieldProps) {
  const { control, refusal } = useDraft(text, onCommit, style === "prose");
  const Control = style === "long" || style === "prose" ? "textarea" : "input";
  return (
    <FieldFrame
      isWide={text.includes("\n")}
      {...frame}
      problems={refusal ? [{ severity: "error", cause: refusal.message }] : problems}
    >
      {(props) => (
        <Control
          {...props}
          className={`input ${style === "mono" || style === "long" ? "mono" : ""}`}
          {...control}
          placeholder={placeholder}
        />
      )}
    </FieldFrame>
  );
}

export function CheckField({
  checked,
  onChange,
  ...frame
}: FrameProps & { checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <FieldFrame {...frame}>
      {(props) => (
        <input {...props} type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      )}
    </FieldFrame>
  );
}

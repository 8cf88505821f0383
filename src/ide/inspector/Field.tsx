import {
  type ChangeEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useState,
} from "react";
import { isError, type Problem } from "../../model/problem";
import { Refusal } from "./refusal";

interface FrameProps {
  label: string;
  unit?: string;
  help?: string;
  /** What the value comes to. */
  result?: string;
  problems?: readonly Pick<Problem, "severity" | "cause" | "cure">[];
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
  return problems.map(({ severity, cause, cure }, index) => (
    <p key={index} className={`note ${severity}`}>
      {cause} {cure}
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

/** What is typed takes effect at Enter, or on leaving the field. Esc drops it. */
export function TextField({ text, placeholder, style = "mono", onCommit, problems = [], ...frame }: TextFieldProps) {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<Refusal>();

  function commit(): void {
    const refused = draft === undefined || draft === text ? undefined : onCommit(draft);
    setRefusal(refused instanceof Refusal ? refused : undefined);
    if (!(refused instanceof Refusal)) setDraft(undefined);
  }

  // A field that goes away, because another block is chosen, gets no blur.
  const commitOnLeaving = useEffectEvent(commit);
  useEffect(() => () => commitOnLeaving(), []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && style !== "prose" && !event.shiftKey) {
      event.preventDefault();
      commit();
    } else if (event.key === "Escape") {
      setDraft(undefined);
      setRefusal(undefined);
    }
  }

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
          value={draft ?? text}
          placeholder={placeholder}
          data-refused={refusal !== undefined}
          spellCheck={false}
          autoComplete="off"
          onChange={({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => setDraft(target.value)}
          onBlur={commit}
          onKeyDown={onKeyDown}
        />
      )}
    </FieldFrame>
  );
}

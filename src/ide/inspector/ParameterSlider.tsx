import { type KeyboardEvent, useMemo, useRef, useState } from "react";
import type { Slider } from "../../model/document";
import { setSlider } from "../../model/edits";
import { formatNumber } from "../../text/quantities";
import { applyEdit, redo, undo } from "../document/store";
import { useIsOutOfDate, useRun } from "../run/store";
import { useDraft } from "./draft";
import { ProblemLines } from "./Field";
import { fromFieldText } from "./field-text";
import { Refusal } from "./refusal";
import { stepOf } from "./slider-range";
import { beginGesture, type Gesture, slideTo } from "./tuning";

/** Each value has the whole model checked, on the page and in the run. */
const GAP_MILLISECONDS = 50;

interface Props {
  name: string;
  slider: Slider;
}

function useRangeEnd({ name, slider }: Props, end: "min" | "max") {
  return useDraft(String(slider[end]), (text): Refusal | void => {
    const value = fromFieldText(text, { kind: "any" });
    if (typeof value !== "number") return new Refusal("An end of the range must be a number.");
    const changed = { ...slider, [end]: value };
    if (changed.min >= changed.max) return new Refusal("The left end must be below the right.");
    applyEdit(setSlider(name, changed), { isCosmetic: true });
  });
}

/** What the run has refused, and which of its blocks have not followed. */
function TuningWarnings({ name }: { name: string }) {
  const problems = useRun(({ progress }) => progress?.problems);
  const warnings = useMemo(
    () =>
      (problems ?? [])
        .filter(({ parameter, time }) => parameter === name && time !== undefined)
        .map((found) =>
          found.path.length > 0 ? { ...found, cause: `${found.path.join("/")}: ${found.cause}` } : found,
        ),
    [problems, name],
  );
  return useIsOutOfDate() ? null : <ProblemLines problems={warnings} />;
}

/** The IDE leaves these keys to any input that has the focus, but a slider has no undo of its own. */
function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** A parameter's slider, between the two ends of its range. */
export function ParameterSlider({ value, ...props }: Props & { value: number | undefined }) {
  const { name, slider } = props;
  const [low, high] = [useRangeEnd(props, "min"), useRangeEnd(props, "max")];
  /** Where the thumb is, while the document is yet to hear of it. */
  const [ahead, setAhead] = useState<number>();
  const gesture = useRef<Gesture>(undefined);
  const waiting = useRef<{ value: number; gesture: Gesture }>(undefined);

  function flush(): void {
    if (waiting.current) slideTo(name, waiting.current.value, waiting.current.gesture);
    waiting.current = undefined;
    setAhead(undefined);
  }

  function move(to: number): void {
    if (!waiting.current) setTimeout(flush, GAP_MILLISECONDS);
    waiting.current = { value: to, gesture: (gesture.current ??= beginGesture(name)) };
    setAhead(to);
  }

  function endGesture(): void {
    flush();
    gesture.current = undefined;
  }

  const refusal = low.refusal ?? high.refusal;
  const shown = ahead ?? value;
  return (
    <div className="slider">
      <input className="input mono" aria-label={`Least ${name}`} aria-invalid={!!low.refusal} {...low.control} />
      <input
        type="range"
        aria-label={`Tune ${name}`}
        aria-valuetext={shown === undefined ? undefined : formatNumber(shown)}
        min={slider.min}
        max={slider.max}
        step={stepOf(slider)}
        value={shown ?? slider.min}
        disabled={value === undefined}
        onChange={({ target }) => move(Number(target.valueAsNumber.toPrecision(12)))}
        onPointerUp={endGesture}
        onPointerCancel={endGesture}
        onKeyDown={undoOrRedo}
        onKeyUp={endGesture}
        onBlur={endGesture}
      />
      <input className="input mono" aria-label={`Greatest ${name}`} aria-invalid={!!high.refusal} {...high.control} />
      {refusal && <ProblemLines problems={[{ severity: "error", cause: refusal.message }]} />}
      <TuningWarnings name={name} />
    </div>
  );
}

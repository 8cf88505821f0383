import { Plus, X } from "lucide-react";
import type { Breakpoint } from "../../run/debug/breakpoints";
import { useDraft } from "../inspector/draft";
import { fromFieldText, toFieldText } from "../inspector/field-text";
import { useRun } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { useView } from "../traces/view";
import {
  addBreakpoint,
  changeBreakpoint,
  describeBreakpoint,
  type Entry,
  findEntry,
  removeBreakpoint,
  useBreakpoints,
} from "./breakpoints";

function NumberField({ id, breakpoint }: { id: number; breakpoint: Extract<Breakpoint, { kind: "time" | "signal" }> }) {
  const isTime = breakpoint.kind === "time";
  const type = { kind: "number", unit: isTime ? "s" : undefined } as const;
  const { control } = useDraft(toFieldText(isTime ? breakpoint.time : breakpoint.level, type), (text) => {
    const value = fromFieldText(text, type);
    if (typeof value === "number")
      changeBreakpoint(id, { breakpoint: isTime ? { ...breakpoint, time: value } : { ...breakpoint, level: value } });
  });
  return <input {...control} className="input mono" aria-label={isTime ? "Time" : "Level"} />;
}

function Row({ id, breakpoint, isOn }: Entry) {
  const text = `Break ${describeBreakpoint(breakpoint)}`;
  return (
    <li>
      <label className="ellipsis">
        <input
          type="checkbox"
          checked={isOn}
          onChange={({ target }) => changeBreakpoint(id, { isOn: target.checked })}
        />{" "}
        {text}
      </label>
      {(breakpoint.kind === "time" || breakpoint.kind === "signal") && <NumberField id={id} breakpoint={breakpoint} />}
      <IconButton label={`Remove: ${text}`} icon={X} onClick={() => removeBreakpoint(id)} />
    </li>
  );
}

function Adder({ label, make }: { label: string; make: () => Breakpoint }) {
  return (
    <button className="button outlined" onClick={() => findEntry(make()) ?? addBreakpoint(make())}>
      <Plus /> {label}
    </button>
  );
}

export function BreakpointList() {
  const entries = useBreakpoints((state) => state.entries);
  const shownTime = () => useView.getState().cursor ?? useRun.getState().progress?.time ?? 0;
  return (
    <div className="breakpoints scroll">
      <div className="adders">
        <Adder label="At a time" make={() => ({ kind: "time", time: shownTime() })} />
        <Adder label="Any missed deadline" make={() => ({ kind: "deadline", path: [] })} />
        <Adder label="Any lost frame" make={() => ({ kind: "loss", path: [] })} />
      </div>
      <ul aria-label="Breakpoints">
        {entries.map((entry) => (
          <Row key={entry.id} {...entry} />
        ))}
      </ul>
      <p className="muted">For others, right-click a block or a track, or click beside a line of code.</p>
    </div>
  );
}

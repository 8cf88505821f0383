import type { Session } from "../host";
import { Struct, type Value } from "../values";
import { countOf, fault, isText, realList, scalar, text, textOf, wrong } from "./arguments";
import { rowOf } from "./arrays";
import { formatted } from "./formatting";
import { MANY, type Topic } from "./topic";

// In a run, Date gives simulated time.

const seconds = (): number => Date.now() / 1000;
const DAYS_BEFORE_1970 = 719_529;
const SECONDS_PER_DAY = 86_400;

const stateOf = (session: Session) =>
  session.kept(ENVIRONMENT, (): { started?: number; silenced: Set<string> } => ({ silenced: new Set() }));

function warning(args: readonly Value[], wanted: number, session: Session): Value | undefined {
  const { silenced } = stateOf(session);
  const first = args.length === 0 || args[0] instanceof Struct ? "query" : text(args[0]);
  if (["on", "off", "query"].includes(first)) {
    const which = textOf(args[1]) ?? "all";
    if (first === "off") silenced.add(which);
    else if (args[0] instanceof Struct || (first === "on" && which === "all")) silenced.clear();
    else if (first === "on") silenced.delete(which);
    return wanted > 0
      ? Struct.of([
          ["identifier", which],
          ["state", "on"],
        ])
      : undefined;
  }
  const hasIdentifier = isText(args[1]) && /^[\w-]+(:[\w-]+)+$/.test(first);
  const [format, ...values] = args.slice(hasIdentifier ? 1 : 0);
  const message = args.length === 1 ? first : formatted(text(format), values);
  if (!silenced.has("all") && !(hasIdentifier && silenced.has(first))) session.host.warn(message.trimEnd());
  return wanted > 0 ? message : undefined;
}

function tic(_: readonly Value[], wanted: number, session: Session): Value | undefined {
  if (wanted > 0) return seconds();
  stateOf(session).started = seconds();
  return undefined;
}

function toc([given]: readonly Value[], wanted: number, session: Session): Value | undefined {
  const started = given === undefined ? stateOf(session).started : scalar(given);
  if (started === undefined) throw fault("no timer is running.", "Call tic first.");
  if (wanted > 0) return seconds() - started;
  session.host.print(formatted("Elapsed time is %f seconds.\n", [seconds() - started]));
  return undefined;
}

function clock(): Value {
  const date = new Date(Date.now());
  const time = [date.getUTCHours(), date.getUTCMinutes(), seconds() % 60];
  return rowOf([date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate(), ...time]);
}

function secondsOfClock(value: Value): number {
  if (countOf(value) !== 6) throw wrong(value, "a result of clock");
  const [year, month, day, hour, minute, second] = realList(value);
  return Date.UTC(year, month - 1, day, hour, minute) / 1000 + second;
}

function fileparts([value]: readonly Value[]): Value[] {
  const path = text(value);
  const start = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
  const end = path.lastIndexOf(".") >= start ? path.lastIndexOf(".") : path.length;
  return [path.slice(0, start > 1 ? start - 1 : start), path.slice(start, end), path.slice(end)];
}

export const ENVIRONMENT: Topic = {
  title: "Warnings, clocks and paths",
  note: "Clocks show simulated time, so that a run can be repeated. `pwd` is `.`, and `getenv` finds nothing.",
  functions: {
    warning: [0, MANY, warning],
    tic: [0, 0, tic],
    toc: [0, 1, toc],
    cputime: [0, 0, seconds],
    clock: [0, 0, clock],
    etime: [2, 2, ([later, earlier]) => secondsOfClock(later) - secondsOfClock(earlier)],
    now: [0, 0, () => DAYS_BEFORE_1970 + seconds() / SECONDS_PER_DAY],
    pwd: [0, 0, () => "."],
    filesep: [0, 0, () => "/"],
    fullfile: [1, MANY, (args) => args.map(text).filter(Boolean).join("/").replace(/\/+/g, "/")],
    fileparts: [1, 1, fileparts, 3],
    getenv: [1, 1, () => ""],
  },
};

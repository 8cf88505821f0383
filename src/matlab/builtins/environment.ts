import type { Session } from "../host";
import { textOf } from "../runtime/strings";
import { Struct, type Value } from "../values";
import { countOf, fault, isText, realList, scalar, text, unsupported, wrong } from "./arguments";
import { rowOf } from "./arrays";
import { formatted } from "./formatting";
import { MANY, type Topic } from "./topic";

// In a run, Date gives simulated time.

const seconds = (): number => Date.now() / 1000;
const DAYS_BEFORE_1970 = 719_529;
const SECONDS_PER_DAY = 86_400;

const stateOf = (session: Session) =>
  session.kept(ENVIRONMENT, (): { started?: number; silenced: Set<string> } => ({ silenced: new Set() }));

function warn(session: Session, message: string, identifier = "all"): void {
  const { silenced } = stateOf(session);
  if (!silenced.has("all") && !silenced.has(identifier)) session.host.warn(message);
}

export function warnOfSingular(session: Session): void {
  warn(session, "A matrix is singular, so dividing by it gives Inf or NaN.", "MATLAB:singularMatrix");
}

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
  warn(session, message.trimEnd(), hasIdentifier ? first : undefined);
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

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

function datestr([value, format]: readonly Value[]): string {
  const time = countOf(value) === 6 ? secondsOfClock(value) : (scalar(value) - DAYS_BEFORE_1970) * SECONDS_PER_DAY;
  const date = new Date(Math.round(time * 1000));
  if (!(date.getUTCFullYear() >= 0 && date.getUTCFullYear() <= 9999)) throw wrong(value, "a result of now or clock");
  const [yyyy, mm, dd, HH, MM, SS, FFF] = date.toISOString().split(/\D/);
  const parts = new Map(
    Object.entries({ yyyy, yy: yyyy.slice(2), mmm: MONTHS[Number(mm) - 1], mm, dd, HH, MM, SS, FFF }),
  );
  const usual = HH + MM + SS === "000000" ? "dd-mmm-yyyy" : "dd-mmm-yyyy HH:MM:SS";
  return text(format ?? usual).replace(/[AP]M|([ymdHMSFQ])\1*/g, (field) => {
    const part = parts.get(field);
    if (part === undefined) throw unsupported(`'${field}' in a date`, `Use ${[...parts.keys()].join(", ")}.`);
    return part;
  });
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
    datestr: [1, 2, datestr],
    pwd: [0, 0, () => "."],
    filesep: [0, 0, () => "/"],
    fullfile: [1, MANY, (args) => args.map(text).filter(Boolean).join("/").replace(/\/+/g, "/")],
    fileparts: [1, 1, fileparts, 3],
    getenv: [1, 1, () => ""],
  },
};

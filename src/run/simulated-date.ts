const FIELDS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];
const LOCAL_TEXTS = ["String", "DateString", "TimeString", "LocaleString", "LocaleDateString", "LocaleTimeString"];

/** A `Date` whose present is `now`, in milliseconds, and whose time zone is UTC wherever the host is. */
export function simulatedDate(now: () => number): unknown {
  const HostDate = Date;
  class SimulatedDate extends HostDate {
    constructor(...args: [] | [number] | [number, number]) {
      super(args.length === 0 ? now() : args.length === 1 ? args[0] : HostDate.UTC(...args));
    }

    static override now(): number {
      return now();
    }

    override getTimezoneOffset(): number {
      return 0;
    }
  }
  const inUtc = [
    ...FIELDS.flatMap((field) => ["get", "set"].map((verb) => [verb + field, `${verb}UTC${field}`])),
    ...LOCAL_TEXTS.map((text) => [`to${text}`, "toUTCString"]),
  ];
  for (const [local, utc] of inUtc) Reflect.set(SimulatedDate.prototype, local, Reflect.get(HostDate.prototype, utc));
  return new Proxy(SimulatedDate, { apply: () => new SimulatedDate().toString() });
}

import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { type Ticks, toSeconds } from "../devs/time";
import { CrossingSearch } from "../ports/crossing";
import { signOf } from "../ports/edge";
import type { StateEvent } from "./api";
import type { Followed } from "./followed";
import type { ProcessEquations } from "./process-equations";

/** The state event of one phase of a process. */
export class EventTest {
  /** The sign at the latest judgement, where a predicate is 1 or −1. Undefined before the first. */
  private sign: number | undefined;
  private isPredicate = false;
  private readonly search: CrossingSearch;

  constructor(
    private readonly event: StateEvent,
    private readonly equations: ProcessEquations,
    private readonly point: Followed,
  ) {
    const hasCrossed = (_: number, value: number) => signOf(value) !== this.sign;
    this.search = new CrossingSearch(
      (time, values) => (values[0] = this.valueAt(time)),
      1,
      hasCrossed,
      point.outlook.spacing,
    );
  }

  /** True if it fires now. The first judgement only notes where it starts from. */
  judge(now: Ticks): boolean {
    const value = this.valueAt(now);
    if (Number.isNaN(value)) throw badResult(value);
    const [before, sign] = [this.sign ?? 0, signOf(value)];
    this.sign = sign;
    return before !== 0 && sign !== before && (!this.isPredicate || sign > 0);
  }

  /** The first tick in (from, to] at which a judgement would find a change. */
  readonly firstChange = (from: Ticks, to: Ticks): Ticks => this.search.first(from, to);

  private valueAt(time: Ticks): number {
    const { equations } = this;
    this.point.read(time, equations.point);
    equations.isOnTrial = true;
    const value: unknown = this.event(equations.x, toSeconds(time), equations.inputs);
    equations.isOnTrial = false;
    this.isPredicate = typeof value === "boolean";
    if (typeof value === "boolean") return value ? 1 : -1;
    if (typeof value === "number") return value;
    throw badResult(value);
  }
}

function badResult(value: unknown): SimulationError {
  return new SimulationError({
    cause: `The state event returns ${describeValue(value)}.`,
    cure: "Return true or false, or a number that changes sign.",
  });
}

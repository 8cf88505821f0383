import type { Kernel, ReceivedMessage } from "tickloom";
import { type BusMaster, SENSORS } from "./bus";
import { RADIO, type RangeAnswer, type RangeRequest, VALUE_BITS } from "./protocol";

const PERIOD = 1.2;
const ANSWER_TIME = 0.2;
/** Pings are anonymous, so one must not follow another robot's request too closely. */
const HOLD_BACK = 0.31;

/** Asks the motes in reach for their distances. Returns the function that takes the radio's frames. */
export function requestRanges(
  tt: Kernel,
  bus: BusMaster,
  { number, fullPower }: { number: number; fullPower: number },
  use: (answer: RangeAnswer) => void,
) {
  let [askedAt, quietUntil, answers] = [-Infinity, 0, 0];
  tt.createLog("answers");
  tt.createMailbox("ranges");

  tt.createPeriodicTask("ranging", 0.2 + 0.6 * (number - 1), PERIOD, 1, function* () {
    if (tt.currentTime() < quietUntil) yield tt.sleepUntil(quietUntil);
    yield* bus.tell(SENSORS, "ping", [], () => {
      [askedAt, answers] = [tt.currentTime(), 0];
      tt.sendMsg([RADIO, 0], { kind: "range request", power: fullPower } satisfies RangeRequest, VALUE_BITS);
    });
    yield tt.sleepUntil(askedAt + ANSWER_TIME);
    tt.logValue("answers", answers);
  });

  tt.createTask("filter", PERIOD, function* () {
    yield 0.003;
    use(tt.tryFetch("ranges") as RangeAnswer);
  });
  tt.setPriority(5, "filter");

  return ({ data }: ReceivedMessage<RangeRequest | RangeAnswer>) => {
    if (data.kind === "range request") quietUntil = tt.currentTime() + HOLD_BACK;
    else if (tt.currentTime() <= askedAt + ANSWER_TIME) {
      answers++;
      tt.tryPost("ranges", data);
      tt.createJob("filter");
    }
  };
}

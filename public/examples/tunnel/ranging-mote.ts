import { type Kernel, random } from "tickloom";
import { PING_DELAY, RADIO, type RangeAnswer, ULTRASOUND, VALUE_BITS } from "./protocol";

const SPEED_OF_SOUND = 344;
/** The ping's order is sent with the request, and takes this long on the robot's bus. */
const ORDER_TIME = 0.00008;
const ARMED_TIME = 0.04;
const NOISE = 0.02;
const [SLOTS, SLOT_TIME] = [6, 0.025];

/** Times the ping that follows a request, and answers with the distance. Returns the function that takes a request. */
export function answerRangeRequests(tt: Kernel, { number, x, y }: { number: number; x: number; y: number }) {
  let request = { robot: 0, timestamp: -Infinity };
  tt.createMailbox("pings");

  tt.createHandler("ping", 0, function* () {
    // From the request's timestamp, since its arrival varies with the radio's back-off.
    const elapsed = tt.currentTime() - request.timestamp;
    if (elapsed <= ARMED_TIME) {
      tt.tryPost("pings", { robot: request.robot, flight: elapsed - ORDER_TIME - PING_DELAY });
      tt.createJob("range");
    }
    yield 0.0001;
  });
  tt.attachNetworkHandler(ULTRASOUND, "ping");

  tt.createTask("range", 0.2, function* () {
    const { robot, flight } = tt.tryFetch("pings") as { robot: number; flight: number };
    const distance = SPEED_OF_SOUND * flight + random.normal(0, NOISE);
    yield 0.0001;
    yield tt.sleep((number % SLOTS) * SLOT_TIME);
    tt.sendMsg([RADIO, robot], { kind: "range", mote: number, x, y, distance } satisfies RangeAnswer, 4 * VALUE_BITS);
  });
  tt.setPriority(1, "range");

  return (robot: number, timestamp: number) => void (request = { robot, timestamp });
}

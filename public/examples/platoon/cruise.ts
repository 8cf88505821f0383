import { type Kernel, story } from "tickloom";
import { CAN, ENGINE, type Measurement, PERIOD, RADIO } from "./nodes";

interface Vehicle {
  number: number;
  vehicles: number;
  /** The gap that it wants is standstill + headway · speed. */
  headway: number;
  standstill: number;
  cooperates: boolean;
}

const [GAP_GAIN, CLOSING_GAIN] = [0.5, 1];
const BRAKING = { from: 2, to: 4, acceleration: -3 };

// Cruise control. A follower adds the acceleration that the vehicle ahead has just asked of its own engine.
export default function init(tt: Kernel, { number, vehicles, headway, standstill, cooperates }: Vehicle) {
  tt.initKernel("prioFP");
  let [command, commandAhead] = [0, 0];
  let lastError: number | undefined;

  function lead(): number {
    const next = tt.currentTime() >= BRAKING.from && tt.currentTime() < BRAKING.to ? BRAKING.acceleration : 0;
    if (next < command) story("Braking: the leader slows by 3 m/s²");
    return next;
  }

  function follow({ gap, speed }: Measurement): number {
    const error = gap - standstill - headway * speed;
    const wanted = GAP_GAIN * error + (CLOSING_GAIN * (error - (lastError ?? error))) / PERIOD + commandAhead;
    lastError = error;
    // A lag of one headway, by which each vehicle brakes a little more gently than the one before.
    return command + (PERIOD / (headway + PERIOD)) * (wanted - command);
  }

  tt.createTask("control", PERIOD, function* () {
    const measurement = tt.getMsg(CAN)?.data as Measurement;
    // The vehicles' computers differ, which also keeps their radios out of step.
    yield 0.002 + 0.001 * number;
    command = number === 1 ? lead() : follow(measurement);
    tt.sendMsg([CAN, ENGINE], command, 32);
    if (cooperates && number < vehicles) tt.sendMsg([RADIO, number + 1], command, 32);
  });
  tt.attachNetworkHandler(CAN, "control");

  tt.createHandler("listen", 1, function* () {
    commandAhead = tt.getMsg<number>(RADIO)?.data ?? 0;
    yield 0.0001;
  });
  tt.attachNetworkHandler(RADIO, "listen");
}

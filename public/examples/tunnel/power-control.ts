import type { Kernel } from "tickloom";
import { RADIO } from "./protocol";

/** In dBm and dB. */
const [THRESHOLD, MARGIN] = [-48, 2];
const BOOST_TIME = 10;

/** Sends with just the power that reaches the furthest neighbour, and with all there is while routes are being found. */
export function controlPower(tt: Kernel, fullPower: number, isOn: boolean) {
  const losses = new Map<number, number>();
  let power = fullPower;
  let boostEnd = BOOST_TIME;
  tt.createLog("power");

  function adjust() {
    const isFull = !isOn || losses.size === 0 || tt.currentTime() < boostEnd;
    const wanted = isFull ? fullPower : Math.min(fullPower, THRESHOLD + MARGIN + Math.max(...losses.values()));
    // Losses differ in their last bits from one frame to the next.
    if (Math.abs(wanted - power) < 1e-6) return;
    power = wanted;
    tt.setNetworkParameter(RADIO, "transmitpower", power);
    tt.logValue("power", power);
  }

  function boost() {
    boostEnd = tt.currentTime() + BOOST_TIME;
    adjust();
  }

  return {
    present: () => power,
    adjust,
    boost,
    hear: (neighbour: number, loss: number | undefined) => {
      if (loss !== undefined) losses.set(neighbour, loss);
      adjust();
    },
    lose: (neighbour: number) => {
      losses.delete(neighbour);
      boost();
    },
  };
}

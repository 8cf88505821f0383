import type { Kernel } from "tickloom";
import { VALUE_BITS } from "./protocol";

// A robot's I²C bus. The Tmote is its only master, and the others speak only to answer it.

const BUS = 3;
export const [TMOTE, LEFT_WHEEL, RIGHT_WHEEL, AVOIDANCE, SENSORS] = [1, 2, 3, 4, 5];
const [RATE, ADDRESS_BITS] = [100_000, 8];
/** At each end. */
const MESSAGE_COST = 0.0001;

export type Command = "angle?" | "speed" | "sweep?" | "ping" | "scene" | "lane?";
type Frame = { command: Command; values: number[] };
type Steps<Result> = Generator<number, Result>;

const bitsOf = (values: number[]) => ADDRESS_BITS + VALUE_BITS * values.length;

/** The Tmote's end. A task holds the bus from its first frame until the last is off it, so frames never compete. */
export function busMaster(tt: Kernel) {
  tt.createMonitor("bus");
  tt.createMailbox("answers");
  tt.createHandler("i2c", 2, function* () {
    yield MESSAGE_COST;
    tt.tryPost("answers", tt.getMsg(BUS)?.data);
  });
  tt.attachNetworkHandler(BUS, "i2c");

  function* send(node: number, frame: Frame): Steps<void> {
    yield tt.enterMonitor("bus");
    yield MESSAGE_COST;
    tt.sendMsg([BUS, node], frame, bitsOf(frame.values));
  }

  return {
    /** `atOnce` is called in the very segment that sends the frame. */
    *tell(node: number, command: Command, values: number[] = [], atOnce?: () => void): Steps<void> {
      yield* send(node, { command, values });
      atOnce?.();
      yield tt.sleep(bitsOf(values) / RATE);
      tt.exitMonitor("bus");
    },
    *ask(node: number, command: Command): Steps<number[]> {
      yield* send(node, { command, values: [] });
      yield tt.fetch("answers");
      tt.exitMonitor("bus");
      return tt.retrieve("answers") as number[];
    },
  };
}

export type BusMaster = ReturnType<typeof busMaster>;

/** An AVR's end: a handler that serves each command. What a command's function returns is sent as the answer. */
export function serveBus(tt: Kernel, commands: { [Name in Command]?: (values: number[]) => number[] | void }) {
  tt.createHandler("i2c", 2, function* () {
    const { command, values } = tt.getMsg(BUS)?.data as Frame;
    yield MESSAGE_COST;
    const answer = commands[command]?.(values);
    if (!answer) return;
    yield MESSAGE_COST;
    tt.sendMsg([BUS, TMOTE], answer, bitsOf(answer));
  });
  tt.attachNetworkHandler(BUS, "i2c");
}

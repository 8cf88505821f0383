import type { Kernel } from "tickloom";

const [CONTROLLER, SERVO] = [1, 2];
const BITS = 160;
/** In dBm: the most that a radio can give, and the level to aim for, 4 dB above the threshold. */
const [FULL_POWER, WANTED_LEVEL] = [20, -44];

interface Settings {
  role: "servo" | "controller";
  h: number;
  powerControl: boolean;
}

interface Packet {
  value: number;
  /** The power that it was sent with. */
  power: number;
}

export default function init(tt: Kernel, { role, h, powerControl }: Settings) {
  tt.initKernel("prioFP");
  let power = FULL_POWER;
  const send = (receiver: number, value: number) => tt.sendMsg(receiver, { value, power } satisfies Packet, BITS);

  /** The loss is the same both ways, so each packet tells how much power the answer needs. */
  function receive(): number {
    const message = tt.getMsg<Packet>();
    if (!message) return 0;
    if (powerControl) power = Math.min(FULL_POWER, WANTED_LEVEL + message.data.power - message.signalPower);
    tt.setNetworkParameter("transmitpower", power);
    return message.data.value;
  }

  if (role === "servo") {
    tt.createPeriodicTask("sample", 0.001, h, function* () {
      const angle = tt.analogIn(1);
      yield 0.0002;
      send(CONTROLLER, angle);
    });
    tt.createTask("drive", h, function* () {
      yield 0.0002;
      tt.analogOut(1, receive());
    });
    tt.attachNetworkHandler("drive");
    return;
  }

  let previous = 0;
  tt.createTask("control", h, function* () {
    const angle = receive();
    const drive = 1.2 * (tt.analogIn(1) - angle) - (0.05 * (angle - previous)) / h;
    previous = angle;
    yield 0.0005;
    send(SERVO, drive);
  });
  tt.attachNetworkHandler("control");
}

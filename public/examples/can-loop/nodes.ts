import { type Kernel, random, type Stamp } from "tickloom";

const [SENSOR, CONTROLLER, ACTUATOR] = [1, 2, 3];
/** On CAN the smallest number wins, so the other traffic goes first. */
const [OTHER_PRIORITY, LOOP_PRIORITY] = [1, 2];
const [SAMPLE_BITS, OTHER_BITS] = [80, 400];

interface Settings {
  h: number;
  phase: number;
  load: number;
  rate: number;
}

/** The stamp travels with the value, from the sample to the actuation. */
interface Stamped {
  value: number;
  stamp: Stamp;
}

function sensor(tt: Kernel, { h, phase }: Settings) {
  tt.createPeriodicTask("sample", phase, h, function* () {
    const angle = { value: tt.analogIn(1), stamp: tt.stamp("latency") };
    yield 0.0001;
    tt.sendMsg(CONTROLLER, angle, SAMPLE_BITS, LOOP_PRIORITY);
  });
}

function controller(tt: Kernel, { h }: Settings) {
  let previous = 0;
  tt.createTask("control", h, function* () {
    const message = tt.getMsg<Stamped>();
    if (!message) return;
    const { value: angle, stamp } = message.data;
    const drive = 1.2 * (tt.analogIn(1) - angle) - (0.05 * (angle - previous)) / h;
    previous = angle;
    yield 0.0005;
    tt.sendMsg(ACTUATOR, { value: drive, stamp }, SAMPLE_BITS, LOOP_PRIORITY);
  });
  tt.attachNetworkHandler("control");
}

function actuator(tt: Kernel, { h }: Settings) {
  tt.createTask("drive", h, function* () {
    yield 0.0001;
    const message = tt.getMsg<Stamped>();
    if (!message) return;
    tt.analogOut(1, message.data.value);
    tt.reached(message.data.stamp);
  });
  tt.attachNetworkHandler("drive");
}

/** Sends messages that nobody reads at random times, so as to take the share `load` of the medium. */
function other(tt: Kernel, { load, rate }: Settings) {
  if (load === 0) return;
  tt.createTask("chatter", 0, Infinity, function* () {
    for (;;) {
      yield tt.sleep(random.exponential(OTHER_BITS / rate / load));
      tt.sendMsg(SENSOR, "other traffic", OTHER_BITS, OTHER_PRIORITY);
    }
  });
  tt.noSchedule("chatter");
}

export default function init(
  tt: Kernel,
  settings: Settings & { role: "sensor" | "controller" | "actuator" | "other" },
) {
  tt.initKernel("prioFP");
  ({ sensor, controller, actuator, other })[settings.role](tt, settings);
}

import { aodv, type Kernel, mark } from "tickloom";
import { AVOIDANCE, busMaster, LEFT_WHEEL, RIGHT_WHEEL, SENSORS } from "./bus";
import { locator } from "./localisation";
import { type Chart, mission } from "./mission";
import { firstReportOf, GATEWAY, type Packet, RADIO, REPORT_PERIOD, Status, VALUE_BITS } from "./protocol";
import { requestRanges } from "./ranging-robot";
import { steer } from "./steering";

interface Robot extends Chart {
  number: number;
  /** On the radio. */
  node: number;
  start: number[];
  fullPower: number;
}

const CYCLE = 0.4;
const PRIORITY = 5;

// A robot's Tmote Sky: radio, bus master, Kalman filter and position control.
export default function init(tt: Kernel, robot: Robot) {
  tt.initKernel("prioFP");
  const bus = busMaster(tt);
  const estimate = locator(robot.start);
  const plan = mission(tt, robot.number, robot);
  const onFrame = requestRanges(tt, bus, robot, (answer) => {
    estimate.correct(answer);
    plan.hear(answer.mote);
  });
  const router = aodv(tt, {
    node: robot.node,
    network: RADIO,
    relays: false,
    showRoutesTo: [GATEWAY],
    transmitPower: () => robot.fullPower,
    onFrame,
  });

  tt.createLog("estimateX");
  tt.createLog("estimateY");
  tt.createPeriodicTask("odometry", 0, CYCLE, PRIORITY, function* () {
    const [left] = yield* bus.ask(LEFT_WHEEL, "angle?");
    const [right] = yield* bus.ask(RIGHT_WHEEL, "angle?");
    yield 0.003;
    estimate.predict([left, right]);
    tt.logValue("estimateX", estimate.pose.x);
    tt.logValue("estimateY", estimate.pose.y);
    mark("Estimate", { kind: "ghost", ...estimate.pose, radius: 0.18 });
  });

  tt.createPeriodicTask("look", 0.05, CYCLE, PRIORITY, function* () {
    const readings = yield* bus.ask(SENSORS, "sweep?");
    const { pose } = estimate;
    const goal = plan.goalFrom(pose) ?? pose;
    yield* bus.tell(AVOIDANCE, "scene", [pose.x, pose.y, pose.heading, goal.x, goal.y, ...readings]);
  });

  tt.createPeriodicTask("drive", 0.15, CYCLE, PRIORITY, function* () {
    const advice = yield* bus.ask(AVOIDANCE, "lane?");
    yield 0.003;
    plan.checkArrival(estimate.pose, advice);
    router.relays = plan.status === Status.Relay;
    const goal = plan.goalFrom(estimate.pose);
    const [left, right] = goal ? steer(estimate.pose, goal, advice) : [0, 0];
    yield* bus.tell(LEFT_WHEEL, "speed", [left]);
    yield* bus.tell(RIGHT_WHEEL, "speed", [right]);
  });

  tt.createPeriodicTask("report", firstReportOf(robot.node), REPORT_PERIOD, PRIORITY, function* () {
    yield 0.0002;
    router.send(GATEWAY, { kind: "status", status: plan.status } satisfies Packet, VALUE_BITS);
  });

  tt.createTask("obey", 0, Infinity, function* () {
    for (;;) {
      const packet = (yield* router.receive()).payload as Packet;
      if (packet.kind === "order") plan.order(packet.frontier);
      yield 0.0001;
    }
  });
  tt.setPriority(PRIORITY, "obey");
}

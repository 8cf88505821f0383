import { type Aodv, type Kernel, mark, story } from "tickloom";
import { GATEWAY, type Packet, REPORT_PERIOD, Status, VALUE_BITS } from "./protocol";

const FIRST_CHECK = 10;
/** A mote that has been silent for longer counts as lost. */
const SILENCE = 6;
/** For the reports to get through a new relay, before the gateway looks again. */
const SETTLING_TIME = 10;

/** Collects the reports, and sends a robot to the place where they stop coming from. */
export function runGateway(tt: Kernel, router: Aodv, { motes, robots }: { motes: number; robots: number }) {
  const lastHeard = new Map<number, number>();
  const statuses = new Map(Array.from({ length: robots }, (_, index) => [motes + index + 1, Status.Idle]));
  let mission: { robot: number; frontier: number } | undefined;
  let nextCheck = FIRST_CHECK;

  for (let mote = GATEWAY + 1; mote <= motes; mote++) tt.createLog(`report${mote}`);
  tt.createLog("origin");
  tt.createLog("order");
  mark("Gateway", { kind: "label", text: "gateway", node: GATEWAY });

  /** The furthest mote that has been heard in this many seconds. */
  function frontierWithin(seconds: number): number {
    const heard = [...lastHeard].filter(([, time]) => tt.currentTime() - time <= seconds);
    return Math.max(GATEWAY, ...heard.map(([mote]) => mote));
  }

  function takeReport(mote: number, serial: number) {
    lastHeard.set(mote, tt.currentTime());
    tt.logValue(`report${mote}`, serial);
    tt.logValue("origin", mote);
    mark(`report ${mote}`, { kind: "age", layer: "Age of last report", node: mote, warnAfter: 2 * REPORT_PERIOD });
  }

  function takeStatus(robot: number, status: number) {
    statuses.set(robot, status);
    if (robot !== mission?.robot || status !== Status.Relay) return;
    mission = undefined;
    nextCheck = tt.currentTime() + SETTLING_TIME;
  }

  function startMission(frontier: number) {
    const [robot] = [...statuses].find(([, status]) => status === Status.Idle) ?? [];
    if (robot === undefined) return;
    mission = { robot, frontier };
    tt.logValue("order", frontier);
    story(`Order: robot ${robot - motes} is to close the gap beyond mote ${frontier}`);
  }

  let toldFrontier = motes;
  function tellOf(frontier: number) {
    if (frontier < toldFrontier) story(`Partition: reports from beyond mote ${frontier} have stopped`);
    if (frontier > toldFrontier) story(`Reconnected: reports come from as far as mote ${frontier}`);
    toldFrontier = frontier;
  }

  tt.createTask("collect", 0, Infinity, function* () {
    for (;;) {
      const { origin, payload: packet } = yield* router.receive<Packet>();
      if (packet.kind === "report") takeReport(origin, packet.serial);
      if (packet.kind === "status") takeStatus(origin, packet.status);
      yield 0.0001;
    }
  });
  tt.setPriority(5, "collect");

  tt.createPeriodicTask("supervise", FIRST_CHECK, 1, 6, function* () {
    const frontier = frontierWithin(SILENCE);
    // Motes that are cut off together fall silent one by one, over a report period.
    const isSettled = frontier === frontierWithin(SILENCE - REPORT_PERIOD);
    tellOf(frontierWithin(2 * REPORT_PERIOD));
    if (!mission && isSettled && frontier < motes && tt.currentTime() >= nextCheck) startMission(frontier);
    yield 0.0002;
    if (mission && statuses.get(mission.robot) === Status.Idle) {
      router.send(mission.robot, { kind: "order", frontier: mission.frontier } satisfies Packet, VALUE_BITS);
    }
  });
}

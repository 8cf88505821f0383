import { aodv, type Kernel } from "tickloom";
import { runGateway } from "./gateway";
import { controlPower } from "./power-control";
import { firstReportOf, GATEWAY, type Packet, RADIO, type RangeRequest, REPORT_PERIOD, VALUE_BITS } from "./protocol";
import { answerRangeRequests } from "./ranging-mote";

interface Mote {
  number: number;
  x: number;
  y: number;
  motes: number;
  robots: number;
  fullPower: number;
  powerControl: boolean;
}

export default function init(tt: Kernel, mote: Mote) {
  tt.initKernel("prioFP");
  const power = controlPower(tt, mote.fullPower, mote.powerControl);
  const arm = answerRangeRequests(tt, mote);

  const router = aodv(tt, {
    node: mote.number,
    network: RADIO,
    showRoutesTo: [GATEWAY],
    transmitPower: power.present,
    onHello: power.hear,
    onLinkBreak: power.lose,
    onRequest: power.boost,
    onHelloPeriod: power.adjust,
    onFrame({ data, sender, timestamp, signalPower }) {
      const request = data as RangeRequest;
      if (request.kind !== "range request") return;
      power.hear(sender, request.power - signalPower);
      arm(sender, timestamp);
    },
  });

  if (mote.number === GATEWAY) return runGateway(tt, router, mote);

  let serial = 0;
  tt.createPeriodicTask("report", firstReportOf(mote.number), REPORT_PERIOD, 5, function* () {
    yield 0.0002;
    router.send(GATEWAY, { kind: "report", serial: serial++ } satisfies Packet, VALUE_BITS);
  });
}

import type { Kernel } from "tickloom";

interface Arg {
  server: "none" | "soft" | "hard";
  h: number;
}

const FRAME_PERIOD = 0.02;
const [USUAL_COST, OVERRUN_COST] = [0.006, 0.04];

export default function init(tt: Kernel, { server, h }: Arg) {
  tt.initKernel("prioEDF");

  tt.createPeriodicTask("control", 0, h, function* () {
    const [drive] = tt.callBlockSystem(1, [tt.analogIn(1), tt.analogIn(2)], "controller");
    yield 0.002;
    tt.analogOut(1, drive);
  });

  tt.createPeriodicTask("video", 0, FRAME_PERIOD, function* () {
    const arrival = tt.getArrival();
    yield arrival >= 0.4 && arrival < 0.7 ? OVERRUN_COST : USUAL_COST;
  });

  if (server === "none") return;
  if (server !== "soft" && server !== "hard") throw new Error("The parameter server must be none, soft or hard");
  // Half the processor, whatever video asks for. A soft server also lets it have what control leaves.
  tt.createCBS("budget", FRAME_PERIOD / 2, FRAME_PERIOD, server === "hard" ? 1 : 0);
  tt.attachCBS("video", "budget");
}

import type { Kernel } from "tickloom";

export default function init(tt: Kernel, { inheritance }: { inheritance: boolean }) {
  tt.initKernel("prioFP");

  // The holder of a monitor inherits the priority of those who wait for it. That of a semaphore does not.
  if (inheritance) tt.createMonitor("bus");
  else tt.createSemaphore("bus", 1);

  function* useBus(time: number) {
    yield inheritance ? tt.enterMonitor("bus") : tt.take("bus");
    yield time;
    if (inheritance) tt.exitMonitor("bus");
    else tt.give("bus");
  }

  tt.createPeriodicTask("control", 0.002, 0.025, function* () {
    yield 0.001;
    yield* useBus(0.002);
  });
  tt.setPriority(1, "control");
  tt.setDeadline(0.012, "control");
  tt.createLog("control", 1, "response time of control");

  tt.createPeriodicTask("radio", 0.004, 0.05, function* () {
    yield 0.015;
  });
  tt.setPriority(2, "radio");

  tt.createPeriodicTask("logger", 0, 0.05, function* () {
    yield* useBus(0.006);
    yield 0.002;
  });
  tt.setPriority(3, "logger");
}

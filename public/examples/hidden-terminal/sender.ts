import { type Kernel, random } from "tickloom";

const BASE = 2;

export default function init(tt: Kernel) {
  tt.initKernel("prioFP");

  let count = 0;
  tt.createTask("report", 0, Infinity, function* () {
    for (;;) {
      yield tt.sleep(random.exponential(0.015));
      tt.sendMsg(BASE, ++count, 2400);
    }
  });

  tt.createLog("lost");
  let lost = 0;
  tt.createHandler("outcome", 1, () => {
    if (!tt.getOutcome()?.delivered) lost++;
    tt.logValue("lost", lost);
    return -1;
  });
  tt.attachOutcomeHandler("outcome");

  tt.noSchedule("report");
  tt.noSchedule("outcome");
}

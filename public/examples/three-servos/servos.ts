import type { Kernel, Policy } from "tickloom";
import { createPid } from "./pid";

interface Arg {
  policy: Policy;
  periods: number[];
}

const REFERENCE = 1;

export default function init(tt: Kernel, { policy, periods }: Arg) {
  tt.initKernel(policy);

  periods.forEach((period, index) => {
    const servo = index + 1;
    const name = `pid${servo}`;
    const pid = createPid(period);

    tt.createPeriodicTask(name, 0, period, function* () {
      const drive = pid(tt.analogIn(REFERENCE), tt.analogIn(REFERENCE + servo));
      yield tt.parameter("executionTime");
      tt.analogOut(servo, drive);
    });

    // Rate-monotonic: the shorter the period, the more urgent. EDF ignores priorities.
    tt.setPriority(period, name);
  });
}

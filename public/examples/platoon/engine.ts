import type { Kernel } from "tickloom";

export default function init(tt: Kernel) {
  tt.initKernel("prioFP");
  tt.createTask("actuate", 0.01, function* () {
    yield 0.0005;
    tt.analogOut(1, tt.getMsg<number>()?.data ?? 0);
  });
  tt.attachNetworkHandler("actuate");
}

import { Phase } from "../../sim/devs/clock";
import { Reactor } from "../../sim/discrete/reactor";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { finite, flag } from "../params";
import { elementwise, IN_AND_OUT } from "../ports";

export default defineBlock({
  type: "relay",
  title: "Relay",
  category: "Nonlinear",
  keywords: ["hysteresis", "thermostat", "bang-bang", "on-off", "schmitt trigger"],
  help: "Switches on when its input rises to one level, and off when it falls to another.",
  params: {
    onAt: finite({ label: "On at", help: "It is on at this input and above.", suggested: 0.5 }),
    offAt: finite({ label: "Off at", help: "It is off at this input and below.", suggested: -0.5 }),
    on: finite({ label: "Output when on", help: "Any number.", default: 1 }),
    off: finite({ label: "Output when off", help: "Any number.", default: 0 }),
    startsOn: flag({ label: "Starts on", help: "If the input starts between the two levels." }),
  },
  ports: () => IN_AND_OUT,
  face: () => curve("M2 19H16V5M22 5H8V19"),
  check({ onAt, offAt }) {
    if (offAt <= onAt) return undefined;
    return {
      param: "offAt",
      cause: `It switches off at ${offAt}, which is above where it switches on, ${onAt}.`,
      cure: "Swap the two levels. For a thermostat, swap the two outputs as well.",
    };
  },
  ...elementwise(),
  compute: ({ onAt, offAt, on, off, startsOn }, builder) => [
    builder.input(0).flatMap((u) => {
      const side = builder.level(u, (value) => (value >= onAt ? 1 : value <= offAt ? -1 : 0));
      return builder.companion({
        role: "contact",
        create(site) {
          const [{ read }, sides] = [site.follow([side]), new Float64Array(1)];
          let isOn = startsOn;
          const { clock } = site.context;
          // Signals are still finding their first values. So it has an output at once, but remembers nothing yet.
          const isStartingIn = (last: number) => clock.now === 0 && clock.step <= last;
          return new Reactor(site.identity, site.context, site.held, {
            phase: () => (isStartingIn(Phase.Write) ? Phase.Write : Phase.Sense),
            react(now) {
              read(now, sides);
              if (sides[0] !== 0) isOn = sides[0] > 0;
              else if (isStartingIn(Phase.Sense)) isOn = startsOn;
              return isOn ? on : off;
            },
          });
        },
      });
    }),
  ],
});

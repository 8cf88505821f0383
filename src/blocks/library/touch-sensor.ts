import { ContactTest } from "../../sim/world/contact-test";
import { contactsOf } from "../../sim/world/geometry";
import { defineBlock } from "../define";
import { curve } from "../faces";
import { finite, period, positive } from "../params";
import { COMPUTED_OUT, requireWidth } from "../ports";
import { seenFrom } from "../scene";

export default defineBlock({
  type: "touchSensor",
  title: "Touch sensor",
  category: "World",
  keywords: ["bumper", "bar", "contact", "switch"],
  help: "A bar along an arc round a body's pose. It gives 1 while a wall, an obstacle or another body touches it, and else 0.",
  idStem: "bumper",
  params: {
    radius: positive({ label: "Radius", unit: "m", help: "That of its body, or a little more.", default: 0.2 }),
    direction: finite({
      label: "Direction",
      unit: "rad",
      help: "Of the arc's middle, anticlockwise from the heading.",
      default: 0,
    }),
    arc: positive({ label: "Arc", unit: "rad", help: "Its whole angle.", default: "=pi" }),
    period: period({ label: "Period", help: "Between two tests.", default: 0.01 }),
  },
  ports: () => ({ inputs: [{ name: "pose", kind: "signal" }], outputs: COMPUTED_OUT }),
  face: () => curve("M10 7A5 5 0 1 0 10 17A5 5 0 1 0 10 7M12 3A9 9 0 0 1 12 21"),
  checkWidths: (_, inputs, ports) => requireWidth(3, inputs, ports),
  compute({ radius, direction, arc, period }, builder) {
    const { around, terms } = seenFrom(builder.scene, builder.input(0, 3));
    const touches = builder.companion({
      create(site) {
        const read = site.peekAll(terms);
        return new ContactTest(site.identity, site.context, site.held, period, (now) => {
          read(now, around.poses);
          const [x, y, heading] = around.poses;
          const isOnBar = (towards: number) =>
            Math.cos(towards - heading - direction) >= Math.cos(Math.min(arc / 2, Math.PI));
          return [Number(contactsOf({ x, y, radius }, around.shapes()).some(isOnBar))];
        });
      },
    });
    return [touches];
  },
});

import { UserLogs } from "../../sim/ports/user-logs";
import { ContactTest } from "../../sim/world/contact-test";
import { contactsOf } from "../../sim/world/geometry";
import { formatDuration } from "../../text/quantities";
import { defineBlock } from "../define";
import { period } from "../params";
import { seenFrom } from "../scene";
import { constant } from "../terms";

export default defineBlock({
  type: "world",
  title: "World",
  category: "World",
  keywords: ["scene", "environment", "collision", "contact", "animation"],
  icon: "M12 3A9 9 0 1 0 12 21A9 9 0 1 0 12 3M3 12H21M12 3C7 8 7 16 12 21C17 16 17 8 12 3",
  help: "Holds all the model's walls, obstacles and bodies, wherever their blocks stand. It keeps a body from moving further into what it touches, and logs each new contact with the body's number.",
  params: {
    period: period({
      label: "Period",
      help: "Between two tests for contact. A body can enter a shape by what it moves in this time.",
      default: 0.01,
    }),
  },
  ports: () => ({ inputs: [], outputs: [] }),
  face: ({ period }) => ({ kind: "text", text: `World\n${formatDuration(period)}` }),
  compute({ period }, builder) {
    const { bodies } = builder.scene;
    const { around, terms } = seenFrom(builder.scene, Array(3).fill(constant(0)));
    const flags = builder.companion({
      width: 2 * bodies.length,
      create(site) {
        const [read, logs] = [site.peekAll(terms), new UserLogs(site.context, site.identity.path)];
        const wasTouching = bodies.map(() => false);
        return new ContactTest(site.identity, site.context, site.held, period, (now) => {
          read(now, around.poses);
          const shapes = around.shapes();
          return bodies.flatMap((_, index) => {
            const body = around.body(index);
            const ahead = contactsOf(body, shapes).map((direction) => Math.cos(direction - body.heading));
            if (ahead.length > 0 && !wasTouching[index]) logs.write("contact", index + 1);
            wasTouching[index] = ahead.length > 0;
            // Driving along a wall is not driving into it.
            return [Number(ahead.some((share) => share > 1e-9)), Number(ahead.some((share) => share < -1e-9))];
          });
        });
      },
    });
    bodies.flatMap(({ blocked }) => blocked).forEach((link, index) => link.args.push(flags[index]));
    return [];
  },
});

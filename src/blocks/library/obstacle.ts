import { defineBlock } from "../define";
import { curve } from "../faces";
import { finite, positive } from "../params";

export default defineBlock({
  type: "obstacle",
  title: "Obstacle",
  category: "World",
  keywords: ["disc", "pillar", "rock"],
  help: "A disc that stands still. It stops bodies and rays, but not radio or sound.",
  params: {
    x: finite({ label: "x", unit: "m", help: "Of its centre.", default: 0, suggested: 1 }),
    y: finite({ label: "y", unit: "m", help: "Likewise.", default: 0 }),
    radius: positive({ label: "Radius", unit: "m", help: "Its size.", default: 0.25 }),
  },
  ports: () => ({ inputs: [], outputs: [] }),
  face: () => curve("M12 3A9 9 0 1 0 12 21A9 9 0 1 0 12 3M4 16L16 4M8 20L20 8"),
  scenery: ({ x, y, radius }) => ({ discs: [{ x, y, radius }] }),
});

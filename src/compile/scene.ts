import type { Scene } from "../blocks/scene";
import type { Link } from "../blocks/terms";
import { quoteAll } from "../text/wording";
import type { Findings } from "./findings";
import type { Netlist, Part } from "./netlist";
import { termsOf } from "./signals";

const isBody = ({ definition, params }: Part) => definition.scenery?.(params).bodyRadius !== undefined;

export function checkWorld({ parts }: Netlist, findings: Findings): void {
  const worlds = parts.filter(({ definition }) => definition.type === "world");
  const body = parts.find(isBody);
  if (worlds.length > 1) {
    const names = quoteAll(worlds.map(({ path }) => path.join("/")));
    findings.add(worlds[1], {
      cause: `${names} are all worlds, but a model has one.`,
      cure: "Keep one, at the top level.",
    });
  } else if (body && worlds.length === 0) {
    findings.add(body, {
      cause: "A body needs a world, which tests it for contact.",
      cure: "Add a World block at the top level.",
    });
  }
}

/** Only once the widths are known. */
export function sceneOf({ parts }: Netlist): Scene {
  const scene: Scene = { segments: [], discs: [], bodies: [] };
  for (const { definition, params, path, outputs } of parts) {
    if (!definition.scenery) continue;
    const { segments = [], discs = [], bodyRadius: radius } = definition.scenery(params);
    const link = (): Link => ({ kind: "link", path, args: [], isSmooth: false });
    for (const segment of segments) scene.segments.push(segment);
    scene.discs.push(...discs);
    if (radius !== undefined) scene.bodies.push({ path, radius, pose: termsOf(outputs[0]), blocked: [link(), link()] });
  }
  return scene;
}

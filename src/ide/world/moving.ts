import { moved } from "../../compile/moving";
import type { ModelDocument } from "../../model/document";
import type { Point, Thing } from "../../run/world/layout";
import { applyEdit, useDocument } from "../document/store";
import { useWorkspace } from "../shell/workspace";
import { useWorld } from "./store";

/** Makes a thing start at a point. Moves in a row with the same gesture are undone as one. */
export function moveThing({ anchors, name }: Thing, { x, y }: Point, gesture?: string): void {
  const { model } = useDocument.getState();
  const next = anchors.reduce<ModelDocument | undefined>((last, anchor) => last && moved(last, anchor, x, y), model);
  if (next) return applyEdit(() => next, { gesture });
  useWorld.setState({ carried: undefined });
  useWorkspace.setState({
    notice: `"${name}" cannot be moved alone, since other copies share its place. Give each its own with a parameter, such as =places[index].`,
  });
}

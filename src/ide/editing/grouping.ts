import { outlineAt } from "../../compile/outline";
import { type Edit, freeName } from "../../model/edits";
import { groupBlocks, isPort } from "../../model/grouping";
import { snap } from "../../shapes/geometry";
import { sceneOf } from "../diagram/scene";
import { applyEdit, select, useDocument } from "../document/store";
import { boundsOf, placeNear, roomFor } from "../palette/placing";
import { showNotice } from "../shell/workspace";
import { idsTakenIn } from "./naming";
import { unlessRefused } from "./refusing";
import { requireSameMeaning } from "./same-meaning";
import { ungrouping } from "./ungrouping";

/** The size of one with few ports. */
const SUBSYSTEM = { width: 100, height: 40 };

/** Applies an edit that moves a subsystem's border, unless that would change what the model does. */
function restructure(refusal: string, plan: () => { ids: string[]; edit: Edit } | undefined): void {
  unlessRefused(refusal, () => {
    const planned = plan();
    if (!planned) return;
    const { model } = useDocument.getState();
    requireSameMeaning(model, planned.edit(model));
    applyEdit(planned.edit);
    select(planned.ids);
  });
}

export function groupSelection(): void {
  restructure("The blocks were not grouped.", () => {
    const { outline, selection } = useDocument.getState();
    // The ports of this diagram stay its ports.
    const members = sceneOf(outline).blocks.filter(
      ({ id, outlined }) => selection.blocks.has(id) && !isPort(outlined.block),
    );
    if (members.length === 0) return void showNotice("Select the blocks that the subsystem is to hold.");
    const id = freeName("subsystem", idsTakenIn(outline));
    const box = boundsOf(members);
    const ids = new Set(members.map((member) => member.id));
    const rest = { ...outline, blocks: outline.blocks.filter(({ block }) => !ids.has(block.id)) };
    const middle = snap(box.x + Math.max(0, box.width - SUBSYSTEM.width) / 2);
    return { ids: [id], edit: groupBlocks(outline.ref, ids, id, box, placeNear(SUBSYSTEM, rest, [middle, box.y], 0)) };
  });
}

export function ungroupSelection(): void {
  restructure("Nothing was ungrouped.", () => {
    const { model, outline, selection } = useDocument.getState();
    const groups = outline.blocks.filter(({ block }) => selection.blocks.has(block.id) && block.type === "subsystem");
    if (groups.length === 0) return void showNotice("Select a subsystem to ungroup.");
    let edited = model;
    const ids = groups.flatMap(({ block }) => {
      const step = ungrouping(edited, outlineAt(edited, outline.address), block.id);
      edited = step.edit(edited);
      edited = roomFor(outlineAt(edited, outline.address), new Set(step.ids))(edited);
      return step.ids;
    });
    return { ids, edit: () => edited };
  });
}

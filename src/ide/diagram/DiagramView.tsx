import { useState } from "react";
import { counted } from "../../text/wording";
import { useDocument } from "../document/store";
import { Breadcrumbs } from "./controls";
import { Diagram } from "./Diagram";
import { MOST_DRAWN } from "./scene";

/** The diagram, unless drawing it would hold up the page for long. */
export function DiagramView() {
  const blocks = useDocument(({ outline }) => outline.blocks.length);
  const wires = useDocument(({ outline }) => outline.diagram.wires?.length ?? 0);
  const place = useDocument(({ id, address }) => JSON.stringify([id, address]));
  const [drawnAnyway, drawAnyway] = useState<string>();
  if (blocks + wires <= MOST_DRAWN || place === drawnAnyway) return <Diagram />;
  return (
    <div className="diagram">
      <Breadcrumbs />
      <div className="empty">
        <p>
          With {counted(blocks, "block")} and {counted(wires, "wire")}, this diagram is too large to draw quickly. It
          runs all the same.
          <br />
          Use subsystems or numbered copies, or{" "}
          <button className="link" onClick={() => drawAnyway(place)}>
            draw it anyway
          </button>
          .
        </p>
      </div>
    </div>
  );
}

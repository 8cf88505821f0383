import { useReactFlow, useViewportStore } from "@xyflow/react";
import { ChevronRight, Maximize, Minus, Plus } from "lucide-react";
import { Fragment, memo } from "react";
import { goTo, useDocument } from "../document/store";
import { ExportMenu } from "../export/ExportMenu";
import { IconButton } from "../shell/IconButton";
import { fitDiagram } from "./fitting";

// The diagram is drawn again in each frame of a drag, and these need not be.

export const Breadcrumbs = memo(function Breadcrumbs() {
  const name = useDocument(({ model }) => model.name || "Untitled");
  const { address, ref } = useDocument(({ outline }) => outline);
  return (
    <nav className="breadcrumbs" aria-label="Subsystems">
      {[name, ...address].map((label, depth) => (
        <Fragment key={depth}>
          {depth > 0 && <ChevronRight />}
          <button
            className="button"
            aria-current={depth === address.length}
            onClick={() => goTo(address.slice(0, depth))}
          >
            {label}
          </button>
        </Fragment>
      ))}
      {ref.definition !== undefined && <span>Edits here change every use of “{ref.definition}”.</span>}
    </nav>
  );
});

export function Caption() {
  const description = useDocument(({ outline }) => outline.diagram.description);
  return description && <p className="caption">{description}</p>;
}

export const ZoomControls = memo(function ZoomControls() {
  const { zoomIn, zoomOut, zoomTo } = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.round(100 * transform[2]));
  return (
    <div className="zoom-controls">
      <IconButton label="Zoom out" icon={Minus} onClick={() => void zoomOut()} />
      <button className="button number" title="Actual size" onClick={() => void zoomTo(1)}>
        {percent}%
      </button>
      <IconButton label="Zoom in" icon={Plus} onClick={() => void zoomIn()} />
      <IconButton label="Fit the diagram" icon={Maximize} onClick={fitDiagram} />
      <ExportMenu
        name="diagram"
        label="Download the diagram"
        figure={async () => (await import("../export/diagram-figure")).diagramFigure(fitDiagram)}
      />
    </div>
  );
});

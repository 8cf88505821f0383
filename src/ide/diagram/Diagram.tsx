import "@xyflow/react/dist/base.css";
import "./diagram.css";
import {
  Background,
  type Connection,
  type EdgeChangeset,
  type NodeChangeset,
  ReactFlow,
  SelectionMode,
  useViewportStore,
} from "@xyflow/react";
import { type MouseEvent, useMemo, useState } from "react";
import { moveWithWires } from "../../model/arranging";
import type { Position } from "../../model/document";
import { type Box, GRID } from "../../shapes/geometry";
import { showBlockMenu } from "../debugger/menu";
import { connect } from "../document/actions";
import { useAnalysis } from "../document/analysis";
import { select, useDocument } from "../document/store";
import { onConnectEnd } from "../editing/connecting";
import { applyMove } from "../editing/dropping";
import { Editing } from "../editing/Editing";
import { useProblems } from "../run/store";
import { openBlock } from "../shell/navigation";
import { showHelp } from "../help/store";
import { openExample } from "../shell/opening";
import { BlockNode, type BlockNodeType } from "./BlockNode";
import { Breadcrumbs, Caption, ZoomControls } from "./controls";
import { chipsBoxesOf, type Dragged, edgesOf, loopsIn, nodesOf, withInteraction, withLooseWires } from "./elements";
import { MIN_ZOOM, useFitting } from "./fitting";
import { Guides } from "./Guides";
import { membershipsIn } from "./membership";
import { NetworkLines } from "./NetworkLines";
import { useNewNote } from "./note-actions";
import { Notes } from "./Notes";
import { checkedOutputs, routeScene, sceneOf } from "./scene";
import { DraftWire, WireEdge, type WireEdgeType } from "./WireEdge";
import { WireTip } from "./WireTip";

// React Flow does less work when its props keep their identity.
const NODE_TYPES = { block: BlockNode };
const EDGE_TYPES = { wire: WireEdge };
const SNAP_GRID: [number, number] = [GRID, GRID];
const MIDDLE_AND_RIGHT = [1, 2];
const ADDING_KEYS = ["Shift", "Control", "Meta"];
const NOTHING_DRAGGED: Dragged = new Map();
/** Below this, faces cannot be read and only names are shown. */
const DISTANT_ZOOM = 0.5;
/** From here on, leaving out what is off screen saves more than it costs. */
const MANY_BLOCKS = 200;

function onConnect({ source, sourceHandle, target, targetHandle }: Connection): void {
  connect({ id: source, port: sourceHandle ?? "" }, { id: target, port: targetHandle ?? "" });
}

function onNodeDoubleClick(_: MouseEvent, { data }: BlockNodeType): void {
  openBlock(data.block.outlined);
}

function onNodeContextMenu(event: MouseEvent, { id, data }: BlockNodeType): void {
  if (!useDocument.getState().selection.blocks.has(id)) select([id]);
  showBlockMenu(event, data.block.outlined);
}

function selectedIds(elements: readonly { id: string; selected?: boolean }[]): string[] {
  return elements.flatMap(({ id, selected }) => (selected ? [id] : []));
}

export function Diagram() {
  const outline = useDocument((state) => state.outline);
  const selection = useDocument((state) => state.selection);
  const netlist = useAnalysis((analysis) => analysis.netlist);
  const problems = useProblems();
  const isDistant = useViewportStore(({ transform }) => transform[2] < DISTANT_ZOOM);
  const [dragged, setDragged] = useState(NOTHING_DRAGGED);

  const scene = useMemo(() => sceneOf(outline), [outline]);
  const memberships = useMemo(() => membershipsIn(netlist, outline), [netlist, outline]);
  // As a text, so that a check that leaves the chips as they were has no wire routed again.
  const chips = useMemo(() => JSON.stringify(chipsBoxesOf(scene, memberships)), [scene, memberships]);
  const routes = useMemo(() => routeScene(scene, JSON.parse(chips) as Box[]), [scene, chips]);
  const restingNodes = useMemo(
    () => nodesOf(scene, outline.address, problems, memberships),
    [scene, outline, problems, memberships],
  );
  const restingEdges = useMemo(
    () => edgesOf(scene, routes, checkedOutputs(netlist, outline.address), loopsIn(problems, outline.address)),
    [scene, routes, netlist, outline, problems],
  );
  const nodes = useMemo(() => withInteraction(restingNodes, selection, dragged), [restingNodes, selection, dragged]);
  const edges = useMemo(
    () => withLooseWires(restingEdges, scene, selection, dragged),
    [restingEdges, scene, selection, dragged],
  );

  useFitting(scene, routes);
  const hasNotes = useNewNote(({ position }) => position !== undefined) || Boolean(outline.diagram.notes?.length);

  function onNodesChange(changes: NodeChangeset<BlockNodeType>): void {
    const changed = changes.applyTo(nodes);
    const chosen = selectedIds(changed);
    if (chosen.join("\n") !== selectedIds(nodes).join("\n")) select(chosen, useDocument.getState().selection.wires);
    const moved = changed.filter(({ position, data: { block } }) => position.x !== block.x || position.y !== block.y);
    if (changed.some(({ dragging }) => dragging)) {
      setDragged(new Map(moved.map(({ id, position }) => [id, position])));
      return;
    }
    setDragged(NOTHING_DRAGGED);
    const positions = new Map<string, Position>(moved.map(({ id, position: { x, y } }) => [id, [x, y]]));
    if (positions.size > 0) applyMove(moveWithWires(outline.ref, positions), positions);
  }

  function onEdgesChange(changes: EdgeChangeset<WireEdgeType>): void {
    select(useDocument.getState().selection.blocks, selectedIds(changes.applyTo(edges)).map(Number));
  }

  return (
    <div className={`diagram ${isDistant ? "distant" : ""}`} onContextMenu={(event) => event.preventDefault()}>
      <ReactFlow<BlockNodeType, WireEdgeType>
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onNodesChange={onNodesChange}
        onEdgesChange={onEdgesChange}
        onConnect={onConnect}
        onConnectEnd={onConnectEnd}
        onNodeDoubleClick={onNodeDoubleClick}
        onNodeContextMenu={onNodeContextMenu}
        connectionLineComponent={DraftWire}
        connectionRadius={24}
        snapToGrid
        snapGrid={SNAP_GRID}
        selectionOnDrag
        selectionMode={SelectionMode.Partial}
        panOnDrag={MIDDLE_AND_RIGHT}
        multiSelectionKeyCode={ADDING_KEYS}
        selectionKeyCode={null}
        deleteKeyCode={null}
        zoomOnDoubleClick={false}
        minZoom={MIN_ZOOM}
        maxZoom={3}
        elevateEdgesOnSelect={false}
        onlyRenderVisibleElements={nodes.length > MANY_BLOCKS}
        attributionPosition="top-right"
      >
        <Background gap={2 * GRID} size={1.5} color="var(--border)" />
        <NetworkLines scene={scene} memberships={memberships} dragged={dragged} />
        <Notes />
        <Editing scene={scene} routes={routes} dragged={dragged} />
        {dragged.size > 0 && <Guides scene={scene} dragged={dragged} />}
      </ReactFlow>
      <WireTip />
      <Breadcrumbs />
      <Caption />
      <ZoomControls />
      {nodes.length === 0 && !hasNotes && (
        <div className="empty">
          <p>
            Double-click to add a block,{" "}
            <button className="link" onClick={() => void openExample("three-servos")}>
              open an example
            </button>
            , or{" "}
            <button className="link" onClick={() => showHelp("tutorial")}>
              take the tutorial
            </button>
            .
          </p>
        </div>
      )}
    </div>
  );
}

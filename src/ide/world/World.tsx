import "./world.css";
import { useEffect, useMemo, useRef } from "react";
import type { Netlist } from "../../compile/netlist";
import { awaitsRun, type Layout, layoutOf } from "../../run/world/layout";
import { Replay } from "../../run/world/replay";
import { useAnalysis } from "../document/analysis";
import { ExportMenu } from "../export/ExportMenu";
import type { Figure } from "../export/svg";
import { run, useRun } from "../run/store";
import { openExample } from "../shell/opening";
import { useView } from "../traces/view";
import { Caption, Hint } from "./Caption";
import { faultsOf } from "./faults";
import { Legend } from "./Legend";
import { Picture } from "./Picture";
import { placesTable } from "./places-table";
import { stageOf } from "./staging";
import { useWorld } from "./store";
import { StoryLine } from "./StoryLine";

/** When each thing will fail, by the faults that the run on show, if any, did not have. */
function doomsOf(netlist: Netlist, { things }: Layout, ran: Netlist | undefined): Map<string, number> {
  const dooms = new Map<string, number>();
  for (const thing of things) {
    const timesIn = (version: Netlist) => faultsOf(version, thing).map(({ params }) => Number(params.time));
    const time = timesIn(netlist).find((at) => at < Infinity && !(ran && timesIn(ran).includes(at)));
    if (time !== undefined) dooms.set(thing.key, time);
  }
  return dooms;
}

function Shown({ netlist }: { netlist: Netlist }) {
  const stage = useRef<HTMLDivElement>(null);
  const record = useRun((state) => state.record);
  const ran = useRun((state) => state.netlist);
  const isArranging = useWorld((world) => world.isArranging);
  const present = useMemo(() => layoutOf(netlist), [netlist]);
  const start = useMemo(() => new Replay(present), [present]);
  const recorded = useMemo(() => ran && record && new Replay(layoutOf(ran), record), [ran, record]);
  const replay = isArranging || !recorded ? start : recorded;
  const dooms = useMemo(() => doomsOf(netlist, present, replay.record && ran), [netlist, present, replay, ran]);

  // A new run, or a move of the cursor in any view, turns back to the run.
  useEffect(() => {
    const showRun = () => useWorld.setState({ isArranging: false });
    showRun();
    return useView.subscribe(({ cursor }, before) => cursor !== before.cursor && showRun());
  }, [record]);

  async function figure(): Promise<Figure> {
    const { worldFigure } = await import("../export/world-figure");
    const [shown, legend] = [stage.current, stage.current?.parentElement?.querySelector(".legend")];
    if (!shown || !legend) throw new Error("The world is no longer on show.");
    return worldFigure(stageOf(replay, { width: shown.clientWidth, height: shown.clientHeight }, dooms), legend);
  }

  const isEmpty = replay.layout.things.length + replay.layout.walls.length === 0;
  if (isEmpty && !replay.record && awaitsRun(netlist)) {
    return (
      <div className="empty">
        <p>
          MATLAB values decide this world.{" "}
          <button className="link" aria-label="Start the simulation" onClick={run}>
            Run
          </button>{" "}
          to see it.
        </p>
      </div>
    );
  }
  if (isEmpty) {
    return (
      <div className="empty">
        <p>
          Wireless nodes, robots and walls appear here.{" "}
          <button className="link" onClick={() => void openExample("tunnel")}>
            Open the tunnel
          </button>
        </p>
      </div>
    );
  }
  return (
    <div className="world">
      <Legend replay={replay} />
      <div className="stage" ref={stage}>
        <Picture replay={replay} present={present} dooms={dooms} />
        {replay.record ? <Caption /> : <Hint unplaced={present.things.filter(({ hasStart }) => !hasStart).length} />}
        <div className="zoom-controls">
          <ExportMenu name="world" label="Download the world" figure={figure} table={() => placesTable(replay)} />
        </div>
      </div>
      {record && <StoryLine />}
    </div>
  );
}

/** The model's nodes, robots and walls from above: as they start, or at the cursor's moment of a run. */
export default function World() {
  const netlist = useAnalysis((analysis) => analysis.netlist);
  return netlist && <Shown netlist={netlist} />;
}

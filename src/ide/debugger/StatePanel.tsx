import { latestSnapshot, stateAt } from "../../run/debug/positions";
import { fullNameOf } from "../../run/debug/trace";
import { useDocument } from "../document/store";
import { useRun } from "../run/store";
import { isWithin, useLocatedPosition } from "./hooks";
import { NoPosition } from "./NoPosition";
import { StateValue } from "./StateValue";
import { goToTransition, type Position } from "./store";

const MOST_MODELS = 12;

/** A block's own atomic models, and the solvers that have its states, which may bear another block's name. */
function modelsOf({ window: { models, start } }: Position, address: readonly string[]): number[] {
  const solved = new Set(
    useRun
      .getState()
      .netlist?.parts.filter(({ path }) => isWithin(path, address))
      .map(({ path }) => path.join("/")),
  );
  return models.flatMap(({ path, isAtomic, role }, model) => {
    const states =
      role === "solver" ? (start.states[model] as { states: { block: string }[] } | undefined)?.states : undefined;
    return isAtomic && (isWithin(path, address) || states?.some(({ block }) => solved.has(block))) ? model : [];
  });
}

function ModelState({ position: { window, index }, model }: { position: Position; model: number }) {
  const { state, before, latest } = stateAt(window, index, model);
  return (
    <section aria-label={`State of ${fullNameOf(window.models, model)}`}>
      <h3>
        <span className="ellipsis spacer">{fullNameOf(window.models, model)}</span>
        {latest && (
          <button
            className="link"
            title="Its latest transition, whose changes are tinted"
            onClick={() => void goToTransition(latest.transition)}
          >
            #{latest.transition}
          </button>
        )}
      </h3>
      <StateValue value={state} before={before} />
    </section>
  );
}

/** The selected block at the cursor, or else the model that has just made a transition. */
export function StatePanel() {
  const position = useLocatedPosition();
  const address = useDocument((state) => state.address);
  const [id] = useDocument((state) => state.selection.blocks);
  if (!position) return <NoPosition what="the state of any block" />;
  const latest = latestSnapshot(position.window, position.index)?.model;
  const models = id === undefined ? (latest === undefined ? [] : [latest]) : modelsOf(position, [...address, id]);
  if (models.length === 0)
    return (
      <p className="empty">
        {id === undefined
          ? "Select a block to see its state."
          : `“${id}” has no state: it is computed where it is read.`}
      </p>
    );
  return (
    <div className="state-panel scroll">
      {models.slice(0, MOST_MODELS).map((model) => (
        <ModelState key={model} position={position} model={model} />
      ))}
      {models.length > MOST_MODELS && (
        <p className="muted">Open the subsystem for its other {models.length - MOST_MODELS} models.</p>
      )}
    </div>
  );
}

import "./net.css";
import { ChevronLeft, ChevronRight, Maximize2, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect, useMemo, useReducer, useRef, useState } from "react";
import { isSamePath } from "../../model/paths";
import { type NetState, netStateAt, turnsAround } from "../../run/net/history";
import type { Series } from "../../run/record";
import { formatDuration } from "../../text/quantities";
import { useIsOutOfDate, useRun } from "../run/store";
import { IconButton } from "../shell/IconButton";
import { onProgress, useSize } from "../traces/hooks";
import { setCursor, useView } from "../traces/view";
import { edgesOf, excerptOf } from "./edges";
import { Legend, NetGraph } from "./NetGraph";
import { ChosenObject, NetObjects } from "./NetObjects";
import { NetQueues } from "./NetQueues";

const REDRAW_MILLISECONDS = 200;

/** How much each view shows at most. */
const VIEWS = {
  small: { drawn: 16, listed: 12, scale: 1 },
  large: { drawn: 40, listed: 100, scale: 1.5 },
};
const SMALL_GRAPH_HEIGHT = 240;

interface ViewProps {
  state: NetState;
  size: keyof typeof VIEWS;
  chosen: number | undefined;
  onChoose: (id: number) => void;
}

/** The record of a net's turns, which grows in place. */
function useTurns(path: readonly string[]): Series | undefined {
  const record = useRun((run) => run.record);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => onProgress(REDRAW_MILLISECONDS, redraw), []);
  return record?.ofKind("turns").find(({ info }) => isSamePath(info.path, path));
}

/** They move the cursor, since a turn is hard to hit on the ruler. */
function TurnButtons({ turns, state }: { turns: Series; state: NetState }) {
  const { before, after } = turnsAround(turns, state);
  const moveTo = (time: number | undefined) => ({
    // A disabled button would drop the keyboard's focus.
    "aria-disabled": time === undefined,
    onClick: () => time !== undefined && setCursor(time),
  });
  return (
    <>
      <IconButton label="Previous turn" icon={ChevronLeft} {...moveTo(before)} />
      <IconButton label="Next turn" icon={ChevronRight} {...moveTo(after)} />
    </>
  );
}

function NetView({ state, size, chosen, onChoose }: ViewProps) {
  const { drawn, listed, scale } = VIEWS[size];
  const holder = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(holder);
  const edges = useMemo(() => edgesOf(state), [state]);
  const excerpt = useMemo(() => excerptOf(state, edges, drawn, chosen), [state, edges, drawn, chosen]);
  const shown = excerpt.objects.length;
  return (
    <div className={`net-view ${size}`}>
      <div className="net-drawing">
        <div ref={holder} className="net-room">
          {shown > 0 && width > 0 && (
            <NetGraph
              excerpt={excerpt}
              room={{ width, height: size === "small" ? SMALL_GRAPH_HEIGHT : height }}
              mostScale={scale}
              time={state.time}
              chosen={chosen}
              onChoose={onChoose}
            />
          )}
        </div>
        <Legend />
        {shown < state.objects.size && (
          <p className="muted">
            {shown} of {state.objects.size.toLocaleString("en")} objects are drawn. Choose one to see those around it.
          </p>
        )}
        <ChosenObject state={state} edges={edges} chosen={chosen} />
      </div>
      <div className="net-lists">
        <NetQueues state={state} most={listed} />
        <NetObjects state={state} most={listed} chosen={chosen} onChoose={onChoose} />
      </div>
    </div>
  );
}

/** The inspector's part for an information net: its graph, values and queues, with a larger view of the same. */
export function NetSection({ path }: { path: readonly string[] }) {
  const turns = useTurns(path);
  const cursor = useView((view) => view.cursor);
  const state = turns?.length ? netStateAt(turns, cursor ?? Infinity) : undefined;
  const isOutOfDate = useIsOutOfDate();
  const [chosen, setChosen] = useState<number>();
  if (!turns || !state) {
    return (
      <section>
        <p className="note muted">Run the model to see the net's graph, values and queues.</p>
      </section>
    );
  }
  const moment = `Turn at ${formatDuration(state.time ?? 0)}${isOutOfDate ? " (out of date)" : ""}`;
  const choice = { state, chosen, onChoose: (id: number) => setChosen(id === chosen ? undefined : id) };
  return (
    <section aria-label="Net">
      <Dialog.Root>
        <div className="net-title">
          <h3 className="heading spacer">{moment}</h3>
          <TurnButtons turns={turns} state={state} />
          <Dialog.Trigger asChild>
            <IconButton label="Larger view" icon={Maximize2} />
          </Dialog.Trigger>
        </div>
        <Dialog.Portal>
          <Dialog.Overlay className="sheet-veil" />
          <Dialog.Content className="net-dialog">
            <div className="net-title">
              <Dialog.Title className="ellipsis">{path.join("/")}</Dialog.Title>
              <Dialog.Description className="muted spacer">{moment}</Dialog.Description>
              <TurnButtons turns={turns} state={state} />
              <Dialog.Close asChild>
                <IconButton label="Close" icon={X} />
              </Dialog.Close>
            </div>
            <NetView size="large" {...choice} />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <NetView size="small" {...choice} />
    </section>
  );
}

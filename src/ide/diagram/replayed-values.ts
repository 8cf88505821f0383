import { useEffect, useState } from "react";
import type { Output } from "../../compile/netlist";
import { ReplayCancelled, ReplayLink } from "../debugger/replay-link";
import { useRun } from "../run/store";
import { readableOutputs } from "./wire-values";

/** A pointer that only crosses a wire starts no replay. */
const REST_MILLISECONDS = 150;

/** Kept from wire to wire, since its replay already stands at the cursor. */
let link: ReplayLink | undefined;

useRun.subscribe(({ record, progress }, before) => {
  if (record === before.record && progress?.edits?.length === before.progress?.edits?.length) return;
  link?.close();
  link = undefined;
});

/** What outputs of the present run held at a time. Undefined until a replay has told, and empty if it cannot. */
export function useReplayedValues(sources: readonly Output[], time: number): number[] | undefined {
  const edits = useRun(({ progress }) => progress?.edits?.length);
  const [answer, setAnswer] = useState<{ sources: readonly Output[]; time: number; values: number[] }>();
  useEffect(() => {
    let busy: ReplayLink | undefined;
    async function ask(): Promise<void> {
      const { model, progress } = useRun.getState();
      if (!model) return;
      busy = link ??= new ReplayLink(model, { edits: progress?.edits, stopTime: useRun.getState().stopTime });
      const outputs = readableOutputs(sources);
      try {
        setAnswer({ sources, time, values: await busy.values({ outputs, time }) });
      } catch (error) {
        if (!(error instanceof ReplayCancelled)) setAnswer({ sources, time, values: [] });
      }
      busy = undefined;
    }
    const timer = setTimeout(() => void ask(), REST_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      // Nobody waits for it any more, and the user's code may never return.
      busy?.close();
    };
  }, [sources, time, edits]);
  return answer?.sources === sources && answer.time === time ? answer.values : undefined;
}

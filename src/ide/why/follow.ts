import { extentOf } from "../../run/protocol";
import type { Answer } from "../../run/why/answer";
import { useRun } from "../run/store";
import { addressOf, selectBlockAt } from "../shell/navigation";
import { showTab } from "../shell/workspace";
import { keyOf } from "../traces/tracks";
import { chooseRow, chooseTransmission, showMoment } from "../traces/view";
import { useWhy } from "./store";

/** Puts the cursor where a link begins, with the whole chain in view, and chooses its row or else its block. */
export function followLink({ links, latency }: Answer, place: number): void {
  const { progress } = useRun.getState();
  const { row, path, time, transmission } = links[place];
  const key = keyOf({ info: row ?? { kind: "signal", path } });
  const span = [links[0].time, links[0].time + latency] as const;
  showMoment({ row: key, path, cursor: time, span }, progress ? extentOf(progress) : 0);
  if (transmission !== undefined) chooseTransmission(key, transmission);
  if (!row) {
    chooseRow(undefined);
    selectBlockAt(addressOf({ path }));
  }
  showTab("bottom", "timeline");
  useWhy.setState({ chosen: place });
}

import { BROADCAST, type FrameTable } from "../../run/frames/frame-table";
import { nameOfNode, sendersMeanwhile, storyOfMessage } from "../../run/frames/frame-story";
import type { Series } from "../../run/record";
import { formatMeasured, formatNumber, formatTime } from "../../text/quantities";
import { counted } from "../../text/wording";
import { WhyButton } from "../why/WhyButton";
import { DetailPanel } from "./DetailPanel";
import { useFrameAtCursor } from "./hooks";

const MOST_NAMES = 3;

/** The chosen node's message at the cursor. */
export function FrameDetail({
  frames,
  schedule,
  nodes,
}: {
  frames: FrameTable;
  schedule: Series;
  nodes: readonly Series[];
}) {
  const { transmission } = useFrameAtCursor(frames, schedule);
  const { kind } = frames.network;
  const nameOf = (node: number) => nameOfNode(frames, node);
  if (!transmission)
    return (
      <DetailPanel label="Frame">
        By this time {nameOf(schedule.info.node ?? 0)} has put nothing on the medium.
      </DetailPanel>
    );
  const { number, sender, receiver, bits, priority, id, time, payload } = transmission.message;
  const { delays, attempts, isLost, isPending, sentences } = storyOfMessage(frames, number);
  const meanwhile = sendersMeanwhile(frames, nodes, number)
    .slice(0, MOST_NAMES)
    .map(({ name, seconds }) => `${name} for ${formatMeasured(seconds)}`);
  const isPing = kind === "ultrasound";
  return (
    <DetailPanel label="Frame">
      <p className="facts">
        <strong>
          {isPing ? "Ping" : "Message"} {number + 1}, {nameOf(sender)} to{" "}
          {receiver === BROADCAST ? "all" : nameOf(receiver)}
        </strong>
        <span>sent at {formatTime(time)}</span>
        {delays && <span>delay {[...new Set(delays.map((delay) => formatMeasured(delay)))].join(" to ")}</span>}
        {isLost && <span className="error">lost</span>}
        {isPending && <span>under way</span>}
        {!isPing && (
          <>
            <span>{counted(attempts, "attempt")}</span>
            <span>{counted(bits, "bit")}</span>
            {kind === "wired" && <span>priority {formatNumber(priority)}</span>}
            {id !== 0 && <span>id {id}</span>}
            <span>
              payload <span className="mono">{payload}</span>
            </span>
          </>
        )}
        <WhyButton subject={{ series: schedule, transmission: transmission.index, time }} />
      </p>
      <p>
        {sentences.join(" ")} {meanwhile.length > 0 && `While it waited, frames were sent by ${meanwhile.join(", ")}.`}
      </p>
    </DetailPanel>
  );
}

import { lossesText, type NodeFigures } from "../../run/frames/figures";
import { formatMeasured } from "../../text/quantities";
import { counted } from "../../text/wording";
import { keyOf } from "../traces/tracks";
import { chooseRow } from "../traces/view";
import { Maximum, NameCell } from "./cells";
import { Histogram } from "./Histogram";
import { TitleRow } from "./TitleRow";

const TITLES = [
  "Node",
  "Sent",
  "Delivered",
  "Lost",
  "Pending",
  "Retries",
  "Received",
  "Least",
  "Mean",
  "Most",
  "Lost by reason",
];

function LongestDelay({ figures: { frames, traffic, schedule } }: { figures: NodeFigures }) {
  const { count, most, ownerOfMost } = traffic.delay;
  if (count === 0) return formatMeasured();
  const { start, message } = frames.transmission(ownerOfMost);
  return <Maximum seconds={most} row={schedule} cursor={start} span={[message.time, message.time + most]} />;
}

export function NodeRows({ nodes, chosen }: { nodes: NodeFigures[]; chosen?: NodeFigures }) {
  return (
    <table aria-label="Nodes" className="nodes">
      <thead>
        <tr>
          <th colSpan={7} aria-hidden />
          <th colSpan={3} scope="colgroup">
            Delay
          </th>
          <th aria-hidden />
        </tr>
        <TitleRow titles={TITLES} />
      </thead>
      <tbody>
        {nodes.map((figures) => {
          const { schedule, members, traffic } = figures;
          const { messages, delay, lostInAll, pending, retries, received } = traffic;
          return (
            <tr
              key={schedule.index}
              className={figures === chosen ? "chosen" : ""}
              onClick={() => chooseRow(keyOf(schedule))}
            >
              <NameCell series={schedule} colour="network" isChosen={figures === chosen} remark={members} />
              {[messages, delay.count, lostInAll, pending, retries, received].map((count, column) => (
                <td key={column} className={column === 2 && count > 0 ? "error" : ""}>
                  {count.toLocaleString("en")}
                </td>
              ))}
              <td>{formatMeasured(delay.least)}</td>
              <td>{formatMeasured(delay.mean)}</td>
              <td>
                <LongestDelay figures={figures} />
              </td>
              <td>{lossesText(traffic) || "–"}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function NodeHistogram({ figures }: { figures: NodeFigures }) {
  const { key, traffic } = figures;
  const { messages, copies, delay } = traffic;
  return (
    <section className="histograms" aria-label={`Delays of ${key}`}>
      <p>
        <strong>{key}</strong>{" "}
        <span className="muted">
          {counted(messages, "message")}
          {copies !== messages &&
            ` for ${counted(copies, "addressee")}: a broadcast is delivered, lost or pending at each other node`}
          .
        </span>
      </p>
      <div>
        <figure className="whole">
          <figcaption>
            <strong>Delay jitter</strong> {formatMeasured(delay.spread)}
            <p className="muted">
              Time from sending to delivery{delay.count === 0 ? ": nothing has been delivered." : "."}
            </p>
          </figcaption>
          {delay.count > 0 && <Histogram sample={delay} label="Histogram of the delays" colour="network" />}
        </figure>
      </div>
    </section>
  );
}

import type { RunRecord } from "../../run/record";
import { JITTERS, type TaskFigures } from "../../run/tasks/figures";
import type { Bound } from "../../run/tasks/response-time";
import { formatMeasured } from "../../text/quantities";
import { colourOf } from "../traces/colours";
import { keyOf } from "../traces/tracks";
import { chooseRow } from "../traces/view";
import { Maximum, NameCell } from "./cells";
import { Histogram } from "./Histogram";
import { TitleRow } from "./TitleRow";

function boundSentence(bound: Bound): string {
  if (bound.reason !== undefined) return `Response-time analysis does not apply: ${bound.reason}.`;
  if (bound.seconds === Infinity)
    return "Response-time analysis gives no bound: at the run's longest execution times and closest arrivals, the load is over 100%.";
  return `Response-time analysis gives ${formatMeasured(bound.seconds)}, from the run's longest execution times and closest arrivals.`;
}

function JobMaximum({ task: { schedule, jobs }, of }: { task: TaskFigures; of: (typeof JITTERS)[number]["of"] }) {
  if (!jobs?.[of].count) return formatMeasured();
  const { most, ownerOfMost: job } = jobs[of];
  const [arrival, start] = [jobs.arrivals.at(job), jobs.starts.at(job)];
  return <Maximum seconds={most} row={schedule} cursor={start} span={[arrival, jobs.endOf(job, start)]} />;
}

export function TaskRows({ record, tasks, chosen }: { record: RunRecord; tasks: TaskFigures[]; chosen?: TaskFigures }) {
  const hasCores = tasks.some(({ schedule }) => schedule.info.processor?.cores !== 1);
  return (
    <table aria-label="Tasks">
      <thead>
        <tr>
          <th colSpan={hasCores ? 5 : 4} aria-hidden />
          <th colSpan={4} scope="colgroup">
            Response time
          </th>
          <th colSpan={3} scope="colgroup">
            Jitter
          </th>
        </tr>
        <TitleRow
          titles={[
            "Task",
            ...(hasCores ? ["Core"] : []),
            "Load",
            "Jobs",
            "Misses",
            "Least",
            "Mean",
            "Most",
            "Bound",
            "Start",
            "Input-output",
            "Response",
          ]}
        />
      </thead>
      <tbody>
        {tasks.map((task) => {
          const { schedule, jobs, load, misses } = task;
          const bound = task.bound();
          return (
            <tr
              key={schedule.index}
              className={task === chosen ? "chosen" : ""}
              onClick={() => chooseRow(keyOf(schedule))}
            >
              <NameCell series={schedule} colour={colourOf(record, schedule)} isChosen={task === chosen} />
              {hasCores && <td>{jobs?.coreAt(Infinity) || "–"}</td>}
              <td>{(100 * load).toFixed(1)}%</td>
              <td>{jobs?.count.toLocaleString("en") ?? "–"}</td>
              <td className={misses > 0 ? "error" : ""}>{jobs ? misses.toLocaleString("en") : "–"}</td>
              <td>{formatMeasured(jobs?.response.least)}</td>
              <td>{formatMeasured(jobs?.response.mean)}</td>
              <td>
                <JobMaximum task={task} of="response" />
              </td>
              <td title={boundSentence(bound)}>{formatMeasured(bound.seconds)}</td>
              {JITTERS.map(({ of }) => (
                <td key={of}>{formatMeasured(jobs?.[of].spread)}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Each of a task's latencies as a histogram, under the name of its jitter. */
export function TaskHistograms({ record, task }: { record: RunRecord; task: TaskFigures }) {
  const { schedule, jobs } = task;
  const bound = task.bound();
  return (
    <section className="histograms" aria-label={`Jitter of ${schedule.info.name}`}>
      <p>
        <strong>{schedule.info.name}</strong> <span className="muted">{boundSentence(bound)}</span>
      </p>
      <div>
        {JITTERS.map(({ name, of, meaning }) => (
          <figure key={of}>
            <figcaption>
              <strong>{name}</strong> {formatMeasured(jobs?.[of].spread)}
              <p className="muted">
                Time {meaning}
                {jobs && jobs[of].count > 0 ? (
                  <>
                    , at most <JobMaximum task={task} of={of} />.
                  </>
                ) : (
                  ": no job has one."
                )}
              </p>
            </figcaption>
            {jobs && jobs[of].count > 0 && (
              <Histogram
                sample={jobs[of]}
                label={`Histogram of the time ${meaning}`}
                colour={colourOf(record, schedule)}
                bound={of === "response" ? bound.seconds : undefined}
              />
            )}
          </figure>
        ))}
      </div>
    </section>
  );
}

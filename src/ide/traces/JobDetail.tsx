import type { RunRecord, Series } from "../../run/record";
import { between } from "../../run/sample";
import { type Share, storyOf } from "../../run/tasks/job-story";
import type { JobTable } from "../../run/tasks/job-table";
import { formatMeasured, formatTime } from "../../text/quantities";
import { openOrigin } from "../shell/navigation";
import { WhyButton } from "../why/WhyButton";
import { DetailPanel } from "./DetailPanel";
import { useJobAtCursor } from "./hooks";

const MOST_NAMES = 4;

function listed(shares: readonly Share[]): string {
  const named = shares.slice(0, MOST_NAMES).map(({ name, seconds }) => `${name} (${formatMeasured(seconds)})`);
  return named.join(", ") + (shares.length > MOST_NAMES ? ` and ${shares.length - MOST_NAMES} more` : "");
}

function Outcome({ jobs, job, now }: { jobs: JobTable; job: number; now: number }) {
  const [arrival, deadline, end] = [jobs.arrivals.at(job), jobs.deadlines.at(job), jobs.endOf(job)];
  const hasEnded = job < jobs.ends.length;
  const isFinished = hasEnded && !jobs.killed.has(job);
  return (
    <>
      <span>arrived at {formatTime(arrival)}</span>
      <span>
        {hasEnded
          ? `${isFinished ? "response time" : "killed after"} ${formatMeasured(between(arrival, end))}`
          : "not finished"}
      </span>
      {hasEnded && <span>ran for {formatMeasured(jobs.executionTimes.at(job))}</span>}
      {jobs.isMissed(job, now) ? (
        <span className="error">
          missed its deadline{isFinished && ` by ${formatMeasured(between(deadline, end))}`}
        </span>
      ) : (
        isFinished &&
        deadline < Infinity && <span>met its deadline with {formatMeasured(between(end, deadline))} to spare</span>
      )}
    </>
  );
}

function causesOf(record: RunRecord, schedule: Series, jobs: JobTable, job: number, now: number): string {
  const { queued, withoutEnergy, delayedBy, preemptedBy, obstructions } = storyOf(record, schedule, jobs, job, now);
  const sentences = [
    queued > 0 && `Queued for ${formatMeasured(queued)} behind earlier jobs.`,
    withoutEnergy > 0 && `For ${formatMeasured(withoutEnergy)} the kernel has no energy.`,
    delayedBy.length > 0 && `Start delayed by ${listed(delayedBy)}.`,
    ...obstructions.map(
      ({ name, seconds, meanwhile }) =>
        `For ${formatMeasured(seconds)} it ${name}${meanwhile.length > 0 ? `, while the core runs ${listed(meanwhile)}` : ""}.`,
    ),
    preemptedBy.length > 0 && `Preempted by ${listed(preemptedBy)}.`,
  ];
  return sentences.filter(Boolean).join(" ") || "Nothing held it up.";
}

/** The chosen task's job at the cursor. */
export function JobDetail({ record, schedule }: { record: RunRecord; schedule: Series }) {
  const { name, origin, processor } = schedule.info;
  const { jobs, job, time, now } = useJobAtCursor(record, schedule);
  const hasJob = jobs !== undefined && job !== undefined;
  return (
    <DetailPanel label="Job">
      <p className="facts">
        <strong>
          {name}
          {hasJob && `, job ${job + 1}`}
        </strong>
        {hasJob && processor?.cores !== 1 && <span>on core {jobs.coreAt(time)}</span>}
        {hasJob && <Outcome jobs={jobs} job={job} now={now} />}
        {hasJob && <WhyButton subject={{ series: schedule, time }} />}
        {origin && (
          <button className="link mono" onClick={() => openOrigin(schedule.info)}>
            {origin.file}:{origin.line}
          </button>
        )}
      </p>
      <p>
        {hasJob
          ? causesOf(record, schedule, jobs, job, now)
          : jobs
            ? "It has had no job by this time."
            : "The time that context switches take."}
      </p>
    </DetailPanel>
  );
}

import { problem } from "../../model/problem";
import { describeStop, type Progress } from "../../run/protocol";
import type { RunRecord } from "../../run/record";
import { byKey, rowsOf } from "../../run/results";
import type { Outcome } from "../run-in-worker";
import { publicProblem } from "./errors";
import type { Results } from "./tickloom";

function statusOf({ status, stopReason }: Progress): Results["status"] {
  if (status === "finished") return stopReason ? "stopped" : "finished";
  return status === "stopped" ? "aborted" : "failed";
}

function tablesOf(record: RunRecord, kind: "signal" | "log") {
  return Object.fromEntries(Array.from(byKey(record, kind), ([key, series]) => [key, [...rowsOf(series)]]));
}

export function publicResults({ progress, record }: Outcome): Results {
  const status = statusOf(progress);
  const notices = record.notices.map((cause) => problem({ severity: "warning", cause }));
  return {
    status,
    ...(status === "stopped" && { stopReason: describeStop(progress) }),
    endTime: progress.time,
    metrics: Object.fromEntries(
      progress.metrics?.map(({ name, value, isBroken }) => [name, { value, isBroken }]) ?? [],
    ),
    scopes: tablesOf(record, "signal") as Results["scopes"],
    logs: tablesOf(record, "log") as Results["logs"],
    console: record.console.map(({ time, path, text }) => [time, path.join("/"), text]),
    problems: [...progress.problems, ...notices].map(publicProblem),
  };
}

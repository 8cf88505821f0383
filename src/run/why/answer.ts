import { isSamePath } from "../../model/paths";
import { formatTime } from "../../text/quantities";
import { quoteAll } from "../../text/wording";
import { between } from "../sample";
import type { Effect } from "./cause-table";
import { Chain, type Evidence } from "./chain";
import { driversAt, openInputsAt } from "./drivers";
import type { Link } from "./link";
import { type Question, type Refusal, refusal } from "./question";

export interface Answer {
  kind: "answer";
  title: string;
  links: Link[];
  /** From the first link's beginning to the last one's end. */
  latency: number;
  /** Whether there are earlier causes than the links tell. */
  isCut: boolean;
}

type About<Kind> = Question & { kind: Kind };

/** To the microsecond, or to four digits if that is finer. The links' delays have the rest. */
function roughTime(seconds: number): string {
  return formatTime(Number(seconds < 1e-3 ? seconds.toPrecision(4) : seconds.toFixed(6)));
}

function answerOf(title: string, { links, isCut }: Chain): Answer {
  const latency = links.reduce((sum, { seconds }) => between(-sum, seconds), 0);
  return { kind: "answer", title, links, latency, isCut };
}

function ofUndriven({ netlist }: Evidence, { path, name, column }: About<"write">): Refusal {
  const open = openInputsAt(netlist, path, column).map((input) => input.name);
  if (open.length === 0) return refusal(`No stepwise output drives ${name}, so there is no write to lead back to.`);
  const [inputs, are] = open.length === 1 ? ["input", "is open, and reads"] : ["inputs", "are open, and read"];
  return refusal(`The ${inputs} ${quoteAll(open)} of ${path.join("/")} ${are} 0. Draw a wire, and run again.`);
}

function ofWrite(evidence: Evidence, question: About<"write">): Answer | Refusal {
  const { path, name, column, until } = question;
  const drivers = driversAt(evidence.netlist, path, column);
  if (drivers.length === 0) return ofUndriven(evidence, question);
  let latest: Effect | undefined;
  for (const { output, channel } of drivers) {
    const write = evidence.causes.latestWrite(output.part.path, output.companion?.role, channel, until);
    if (write && write.id > (latest?.id ?? 0)) latest = write;
  }
  if (!latest) return refusal(`No output that drives ${name} has been written by ${roughTime(until)}.`);
  const title = `${latest.path.join("/")} wrote ${latest.name} at ${roughTime(latest.time)}`;
  return answerOf(title, new Chain(evidence, latest).tell(latest.time));
}

function ofStamp(evidence: Evidence, { path, log, age, until }: About<"stamp">): Answer {
  const { causes } = evidence;
  const since = between(age, until);
  const callsAt = (primitive: "stamp" | "reached", time: number) =>
    causes.callsOf([primitive], time, time).filter(({ argument }) => argument === log.name);
  const reached = callsAt("reached", until).find((call) => isSamePath(call.path, path));
  const chain = new Chain(evidence, reached && causes.effect(reached.cause), since);
  const stamps = callsAt("stamp", since);
  const stamp = stamps.find(({ cause }) => chain.includes(cause)) ?? stamps.at(0);
  if (stamp) chain.addEvent(`Stamped "${stamp.argument}"`, stamp);
  chain.tell(until);
  // A hook can be called while its task has no job.
  chain.add({ path, actor: path.join("/"), kind: "waiting", text: "Waited to be picked up", until });
  chain.addEvent(`Reached with "${log.name ?? ""}"`, reached ?? { time: until, path });
  return answerOf(`"${log.name ?? ""}" reached ${path.join("/")} at ${roughTime(until)}`, chain);
}

const UNRECORDED = "The replay did not come this far. Run the model again, and ask once more.";

/** The chain of causes, from the evidence of a replay that has reached the question's `until`. */
export function answer(evidence: Evidence, question: Question): Answer | Refusal {
  const { path, until } = question;
  switch (question.kind) {
    case "write":
      return ofWrite(evidence, question);
    case "stamp":
      return ofStamp(evidence, question);
    case "frame": {
      const frame = evidence.causes.frame(path, question.message);
      if (!frame) return refusal(UNRECORDED);
      return answerOf(`Message ${question.message + 1} on ${path.join("/")}`, new Chain(evidence, frame).tell(until));
    }
    case "job": {
      const job = evidence.causes.job(path, question.task, question.job);
      if (!job) return refusal(UNRECORDED);
      const chain = new Chain(evidence, job).tell(until, { isWhole: question.ending !== "Went to sleep" });
      chain.addEvent(question.ending, { time: until, path });
      return answerOf(`Job ${question.job + 1} of ${[...path, question.task].join("/")}`, chain);
    }
  }
}

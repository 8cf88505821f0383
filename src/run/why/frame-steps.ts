import { isSamePath } from "../../model/paths";
import { counted } from "../../text/wording";
import { nameOfNode, sendersMeanwhile } from "../frames/frame-story";
import { BROADCAST, framesOf, type Outcome, type Transmission } from "../frames/frame-table";
import { reasonFor } from "../frames/reasons";
import type { RunRecord } from "../record";
import type { Effect } from "./cause-table";
import { sharesOf, type Step } from "./link";

/** Of more attempts than this, all but the last are told as one. */
const MOST_ATTEMPTS = 4;

/**
 * A message's way from its sending to its arrival at one of `nodes`, by `time`. If it reached none of them, the way ends
 * with its last outcome.
 */
export function frameSteps(record: RunRecord, frame: Effect, nodes: readonly number[], time: number): Step[] {
  const isOwn = ({ info }: { info: { path: readonly string[] } }) => isSamePath(info.path, frame.path);
  const series = record.ofKind("frames").find(isOwn);
  const frames = series && framesOf(series);
  if (!frames || frame.subject >= frames.messageCount) return [];
  const schedules = record.ofKind("schedule").filter(isOwn);
  const { sender, receiver, bits } = frames.message(frame.subject);
  const { kind } = frames.network;
  const nameOf = (node: number) => nameOfNode(frames, node);
  const medium = kind === "wired" ? "the bus" : "the medium";
  const actor = `${frame.path.join("/")}, ${kind === "ultrasound" ? "ping" : "message"} ${frame.subject + 1}`;
  const at = (transmission?: Transmission) => ({
    path: frame.path,
    actor,
    row: schedules.at(sender - 1)?.info,
    transmission: transmission?.index,
  });

  const all = frames.transmissionsOf(frame.subject).filter(({ start }) => start <= time);
  const outcomes = all.flatMap((transmission) =>
    frames
      .outcomesOf(transmission.index)
      .filter((outcome) => outcome.time <= time)
      .map((outcome) => ({ transmission, outcome })),
  );
  const isDelivery = ({ outcome }: { outcome: Outcome }) => outcome.fate === "delivered";
  const last =
    outcomes.find((pair) => isDelivery(pair) && nodes.includes(pair.outcome.node)) ??
    outcomes.findLast(isDelivery) ??
    outcomes.findLast(({ outcome }) => outcome.isFinal);
  const end = last?.outcome.time ?? time;
  const attempts = all.filter(({ index }) => !last || index <= last.transmission.index);

  const others = sendersMeanwhile(frames, schedules, frame.subject);
  const steps: Step[] = [
    {
      ...at(attempts.at(0)),
      kind: "waiting",
      text: `Waited for ${medium}`,
      detail: others.length > 0 ? `Meanwhile frames are sent by ${sharesOf(others)}.` : undefined,
      until: attempts.at(0)?.start ?? end,
    },
  ];
  const told = attempts.length > MOST_ATTEMPTS ? attempts.slice(-1) : attempts;
  for (const transmission of told) {
    const { attempt, start, stop } = transmission;
    const retry = told === attempts ? "Waited to try again" : `Failed ${counted(attempts.length - 1, "time")}`;
    steps.push({ ...at(transmission), kind: "waiting", text: retry, until: start });
    if (attempt === 0) continue;
    const failure = outcomes.find((pair) => pair.transmission === transmission && !pair.outcome.isFinal)?.outcome;
    const load = `${counted(bits, "bit")} to ${receiver === BROADCAST ? "all" : nameOf(receiver)}.`;
    steps.push({
      ...at(transmission),
      kind: "sending",
      text: attempts.length > 1 ? `Transmitted, attempt ${attempt}` : "Transmitted",
      detail: failure
        ? `It failed: ${reasonFor(frames, transmission, failure)}.`
        : kind === "ultrasound"
          ? undefined
          : load,
      until: stop < end ? stop : end,
    });
  }
  if (!last) return [...steps, { ...at(attempts.at(-1)), kind: "waiting", text: "Still under way", until: end }];
  const { transmission, outcome } = last;
  steps.push({ ...at(transmission), kind: "sending", text: `On its way to ${nameOf(outcome.node)}`, until: end });
  if (isDelivery(last) && nodes.length > 0) return steps;
  const text = isDelivery(last)
    ? `Delivered to ${nameOf(outcome.node)}`
    : `Lost: ${reasonFor(frames, transmission, outcome)}`;
  return [...steps, { ...at(transmission), kind: "event", text, until: end }];
}

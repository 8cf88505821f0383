import { formatMeasured } from "../../text/quantities";
import type { Series } from "../record";
import { between } from "../sample";
import { timeRunning } from "../statistics";
import type { Share } from "../tasks/job-story";
import { BROADCAST, type FrameTable, type Outcome, type Transmission } from "./frame-table";
import { reasonFor } from "./reasons";

/** Of many attempts, the first and the last are told. */
const ATTEMPTS_AT_EACH_END = 4;
const MOST_ADDRESSEES = 8;

export interface MessageStory {
  /** The least and the most, if any copy was delivered. */
  delays: [number, number] | undefined;
  attempts: number;
  /** For every addressee. */
  isLost: boolean;
  isPending: boolean;
  sentences: string[];
}

/** With the blocks on it: "node 2 (sensor)". */
export function nameOfNode({ network: { members } }: FrameTable, node: number): string {
  return `node ${node}${members[node - 1] ? ` (${members[node - 1]})` : ""}`;
}

function outcomesText(frames: FrameTable, transmission: Transmission): string {
  const outcomes = frames.outcomesOf(transmission.index);
  if (outcomes.length === 0) return "under way";
  if (transmission.message.receiver !== BROADCAST) return reasonFor(frames, transmission, outcomes[0]);
  const nodesBy = new Map<string, number[]>();
  // The far nodes come last, since they say least.
  const isFar = ({ fate }: Outcome) => Number(fate === "too weak" || fate === "out of reach");
  for (const outcome of outcomes.toSorted((a, b) => isFar(a) - isFar(b) || a.node - b.node)) {
    const reason = reasonFor(frames, transmission, outcome);
    if (!nodesBy.get(reason)?.push(outcome.node)) nodesBy.set(reason, [outcome.node]);
  }
  const cut = (items: readonly (string | number)[], separator: string) =>
    items.slice(0, MOST_ADDRESSEES).join(separator) +
    (items.length > MOST_ADDRESSEES ? `${separator}and ${items.length - MOST_ADDRESSEES} more` : "");
  return cut(
    [...nodesBy].map(([reason, nodes]) => `${reason} (${nodes.length > 1 ? "nodes" : "node"} ${cut(nodes, ", ")})`),
    "; ",
  );
}

function sentenceOf(frames: FrameTable, transmission: Transmission, isAlone: boolean): string {
  const { attempt, start, stop, message } = transmission;
  const [wait, outcomes] = [formatMeasured(between(message.time, start)), outcomesText(frames, transmission)];
  if (attempt === 0) return `Given up after ${wait}: ${outcomes}.`;
  if (!isAlone) return `Attempt ${attempt}, ${start > message.time ? `after ${wait}` : "at once"}: ${outcomes}.`;
  const began = start > message.time ? `It waited ${wait}` : "It started at once";
  return `${began}${stop >= start ? ` and took ${formatMeasured(between(start, stop))} from its first bit to its last` : ""}: ${outcomes}.`;
}

/** What became of a message, over all its transmissions. */
export function storyOfMessage(frames: FrameTable, number: number): MessageStory {
  const [message, transmissions] = [frames.message(number), frames.transmissionsOf(number)];
  const last = transmissions.at(-1);
  const settled = last ? frames.outcomesOf(last.index).filter(({ isFinal }) => isFinal) : [];
  const delays = settled.filter(({ fate }) => fate === "delivered").map(({ time }) => between(message.time, time));
  const isPending = settled.length < frames.addresseesOf(message).length;
  const tell = (some: Transmission[]) =>
    some.map((transmission) => sentenceOf(frames, transmission, transmissions.length === 1));
  const isLong = transmissions.length > 2 * ATTEMPTS_AT_EACH_END;
  return {
    delays: delays.length > 0 ? [delays[0], delays[delays.length - 1]] : undefined,
    attempts: transmissions.filter(({ attempt }) => attempt > 0).length,
    isLost: !isPending && delays.length === 0,
    isPending,
    sentences: isLong
      ? [
          ...tell(transmissions.slice(0, ATTEMPTS_AT_EACH_END)),
          "…",
          ...tell(transmissions.slice(-ATTEMPTS_AT_EACH_END)),
        ]
      : tell(transmissions),
  };
}

/** Who sent while the message waited for its first transmission, the longest first. `nodes` are the network's schedules. */
export function sendersMeanwhile(frames: FrameTable, nodes: readonly Series[], number: number): Share[] {
  const { sender } = frames.message(number);
  const first = frames.transmissionsOf(number).at(0);
  const shares = nodes.map((schedule, index) => ({
    name: index + 1 === sender ? "its own node" : nameOfNode(frames, index + 1),
    seconds: first ? between(0, timeRunning(schedule, first.message.time, first.start)) : 0,
  }));
  return shares.filter(({ seconds }) => seconds > 0).sort((a, b) => b.seconds - a.seconds);
}

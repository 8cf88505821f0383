import { create } from "zustand";
import { type Answer, answer } from "../../run/why/answer";
import { CauseTable } from "../../run/why/cause-table";
import type { Evidence } from "../../run/why/chain";
import { questionOf, type Refusal, refusal, type Subject } from "../../run/why/question";
import { formatNumber } from "../../text/quantities";
import { useRun } from "../run/store";
import { showTab } from "../shell/workspace";
import { replay } from "./replay";

const PROGRESS_AFTER_MILLISECONDS = 200;
/** A run that took less than this is replayed whole, so that no later question has to wait. */
const QUICK_WALL_SECONDS = 0.1;

interface WhyState {
  result: Answer | Refusal | undefined;
  /** Of a replay that has taken long enough to be shown: the share that is done. */
  progress: number | undefined;
  /** The place of the link that was last followed. */
  chosen: number | undefined;
}

export const useWhy = create<WhyState>(() => ({ result: undefined, progress: undefined, chosen: undefined }));

/** The last replay. It holds for every run of the same model with the same edits. */
let kept: { evidence: Evidence; until: number; edits: string } | undefined;
let stopReplay: (() => void) | undefined;

function show(result: WhyState["result"]): void {
  useWhy.setState({ result, progress: undefined, chosen: undefined });
}

export function cancelWhy(): void {
  stopReplay?.();
  stopReplay = undefined;
  useWhy.setState({ progress: undefined });
}

useRun.subscribe(({ model }, before) => {
  if (model === before.model) return;
  cancelWhy();
  kept = undefined;
  show(undefined);
});

export function explain(subject: Subject): void {
  const { record, progress, model, netlist } = useRun.getState();
  cancelWhy();
  showTab("right", "why");
  if (!record || !progress || !model || !netlist) return show(refusal("Run the model first, and then ask."));
  const question = questionOf(record, subject, progress.time);
  if (question.kind === "refusal") return show(question);
  const edits = JSON.stringify(progress.edits ?? []);
  if (kept?.edits === edits && kept.until >= question.until) return show(answer(kept.evidence, question));

  // A little further than needed, since the next question is often about what came next.
  const until = Math.min(progress.time, progress.wallSeconds < QUICK_WALL_SECONDS ? Infinity : 1.1 * question.until);
  const timer = setTimeout(() => useWhy.setState({ progress: 0 }), PROGRESS_AFTER_MILLISECONDS);
  const cancel = replay(
    model,
    { stopTime: until, edits: progress.edits },
    (time) => useWhy.setState((why) => (why.progress === undefined ? why : { progress: time / (until || 1) })),
    ({ record: replayed, time, failure }) => {
      cancelWhy();
      if (replayed.ofKind("causes").length === 0 || time < question.until)
        return show(refusal(failure ?? tooMany(time)));
      kept = { evidence: { record: replayed, causes: new CauseTable(replayed), netlist }, until: time, edits };
      show(answer(kept.evidence, question));
    },
  );
  stopReplay = () => {
    clearTimeout(timer);
    cancel();
  };
}

function tooMany(time: number): string {
  return `The record of causes is full at ${formatNumber(time)} s. Ask about an earlier moment, or record less.`;
}

import type { RunRecord } from "../record";

export interface StoryEvent {
  time: number;
  text: string;
}

const stories = new WeakMap<RunRecord, StoryEvent[]>();

/** What all blocks have told, in order of time. It is the same list until there is more. */
export function storyOf(record: RunRecord): StoryEvent[] {
  const tellers = record.ofKind("story");
  const known = stories.get(record);
  if (known?.length === tellers.reduce((sum, { length }) => sum + length, 0)) return known;
  const story = tellers
    .flatMap((series) =>
      Array.from({ length: series.length }, (_, row) => ({
        time: series.times.at(row),
        text: String(series.cell(row, 0)),
      })),
    )
    .sort((a, b) => a.time - b.time);
  stories.set(record, story);
  return story;
}

/** The events of the latest instant, at or before `time`, that had any. */
export function latestOf(story: readonly StoryEvent[], time: number): StoryEvent[] {
  const latest = story.findLast((event) => event.time <= time);
  return story.filter((event) => event.time === latest?.time);
}

import { useSyncExternalStore } from "react";
import { type StoryEvent, storyOf } from "../../run/world/story";
import { useRun } from "../run/store";
import { useView } from "../traces/view";
import { useWorld } from "./store";

function subscribe(onChange: () => void): () => void {
  const stops = [useWorld.subscribe(onChange), useRun.subscribe(onChange), useView.subscribe(onChange)];
  return () => stops.forEach((stop) => stop());
}

/** A small value that depends on the moment on show. */
export function useShown<Value extends string | number>(read: () => Value): Value {
  return useSyncExternalStore(subscribe, read);
}

const NO_STORY: StoryEvent[] = [];

export function useStory(): StoryEvent[] {
  return useRun(({ record }) => (record ? storyOf(record) : NO_STORY));
}

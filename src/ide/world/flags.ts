import type { StoryEvent } from "../../run/world/story";

/** An event's place on the story line, in pixels. */
export interface Flag {
  event: StoryEvent;
  x: number;
  /** Undefined if there is no room for its words, or the same stand there already. */
  label: { text: string; lane: number; width: number; isFlipped: boolean } | undefined;
}

const LANES = 3;
/** A little more than the mean at 11 px. */
const LETTER_PIXELS = 6.1;
const PADDING = 10;
const WIDEST = 170;
/** A label is cut down to this before it goes to the left of its event, where it seems to be earlier. */
const NARROWEST = 90;
/** An event without a label is left out if it is nearer than this to the last. */
const NEAREST = 3;

/** In "Accident: four motes are destroyed", the first word. */
function headlineOf(text: string): string {
  return /^(.+?)[:.](?:\s|$)/s.exec(text)?.[1] ?? text;
}

/** Each label takes the first lane that is free. Near the end it stands to the left of its event. */
export function flagsOf(story: readonly StoryEvent[], extent: number, width: number): Flag[] {
  const freeFrom = Array<number>(LANES).fill(0);
  const flags: Flag[] = [];
  for (const event of story) {
    const [x, text] = [(width * event.time) / extent, headlineOf(event.text)];
    const wanted = Math.min(text.length * LETTER_PIXELS + PADDING, WIDEST, Math.max(width - x, NARROWEST));
    const isFlipped = wanted > width - x;
    const left = isFlipped ? x - wanted : x;
    const isRepeat = flags.slice(-LANES).some(({ x: at, label }) => label?.text === text && x < at + label.width);
    const lane = isRepeat ? -1 : freeFrom.findIndex((edge) => edge <= left);
    if (lane >= 0) freeFrom[lane] = left + wanted;
    else if (x - (flags.at(-1)?.x ?? -Infinity) < NEAREST) continue;
    flags.push({ event, x, label: lane < 0 ? undefined : { text, lane, width: wanted, isFlipped } });
  }
  return flags;
}

import { extentOf } from "../../run/protocol";
import { useRun } from "../run/store";
import { setCursor, useView } from "../traces/view";
import { useWorld } from "./store";

export const SPEEDS = [0.001, 0.01, 0.1, 0.5, 1, 2, 5, 10, 30, 100];

/** The default speed is the slowest that plays the whole run in this many real seconds. */
const SHOWING_SECONDS = 50;
/** Any change outside the canvas has the browser paint the page again, which is too much for each frame. */
const CURSOR_MILLISECONDS = 100;
/** After a longer gap between frames, as in a hidden tab, playing goes on from where it was. */
const LONGEST_FRAME_MILLISECONDS = 250;

export function playingSpeed(): number {
  const { progress } = useRun.getState();
  const extent = progress ? extentOf(progress) : SHOWING_SECONDS;
  return useWorld.getState().speed ?? SPEEDS.find((speed) => extent / speed <= SHOWING_SECONDS) ?? Math.max(...SPEEDS);
}

function reached(): number {
  return useRun.getState().progress?.time ?? 0;
}

/** The moment that the page around the picture shows. */
export function cursorTime(): number {
  return useWorld.getState().isArranging ? 0 : Math.min(useView.getState().cursor ?? Infinity, reached());
}

/** The moment that the picture shows, which is a little ahead of that while it plays. */
export function shownTime(): number {
  return Math.min(useWorld.getState().playhead ?? cursorTime(), reached());
}

/** To a hundredth of a real second, since the cursor shows all its digits. */
function neat(time: number): number {
  return Number(time.toFixed(Math.max(0, 2 - Math.floor(Math.log10(playingSpeed())))));
}

export function goToTime(time: number): void {
  useWorld.setState({ isArranging: false });
  setCursor(time);
}

export function stopPlaying(): void {
  const { playhead } = useWorld.getState();
  useWorld.setState({ playhead: undefined });
  if (playhead !== undefined) setCursor(Math.min(neat(playhead), reached()));
}

export function togglePlaying(): void {
  if (useWorld.getState().playhead !== undefined) return stopPlaying();
  if (!useRun.getState().record) return;
  const time = shownTime();
  useWorld.setState({ isArranging: false, playhead: time < reached() ? time : 0 });
}

/** Moves the playhead with real time, until the result is called. A cursor that the user moves takes it along. */
export function keepPlaying(): () => void {
  let [lastFrame, lastTold, told] = [performance.now(), -Infinity, useView.getState().cursor];
  let frame = requestAnimationFrame(function advance(now) {
    const [{ playhead }, { cursor }] = [useWorld.getState(), useView.getState()];
    if (playhead === undefined) return;
    const elapsed = Math.max(0, Math.min(now - lastFrame, LONGEST_FRAME_MILLISECONDS)) / 1000;
    const from = cursor === told ? playhead : (cursor ?? playhead);
    const time = Math.min(from + elapsed * playingSpeed(), reached());
    [lastFrame, told] = [now, cursor];
    useWorld.setState({ playhead: time });
    if (time === reached() && useRun.getState().progress?.status !== "running") {
      useWorld.setState({ playhead: undefined });
      return setCursor(time);
    }
    if (now - lastTold >= CURSOR_MILLISECONDS) {
      [lastTold, told] = [now, neat(time)];
      setCursor(told);
    }
    frame = requestAnimationFrame(advance);
  });
  return () => cancelAnimationFrame(frame);
}

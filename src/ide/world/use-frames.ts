import { useEffect, useEffectEvent, useRef } from "react";
import { useRun } from "../run/store";
import { token, useIsDark } from "../shell/media";
import { useView } from "../traces/view";
import { useWorld } from "./store";

/** Asking the page for a token takes longer than drawing with it. */
function rememberingTokens(): typeof token {
  const known = new Map<string, string>();
  return (name) => known.get(name) ?? known.set(name, token(name)).get(name) ?? "";
}

/** Calls `draw` at the next animation frame after anything that the picture depends on has changed. It is idle otherwise. */
export function useFrames(draw: (tokens: typeof token) => void): void {
  const isDark = useIsDark();
  const drawNow = useEffectEvent(draw);
  const request = useRef<() => void>(undefined);

  useEffect(() => {
    const tokens = rememberingTokens();
    let [isStale, frame]: [boolean, number | undefined] = [false, undefined];
    // One frame more is always asked for, so that a change made in that frame, as by playing, is never a frame late.
    function onFrame(): void {
      frame = isStale ? requestAnimationFrame(onFrame) : undefined;
      if (!isStale) return;
      isStale = false;
      drawNow(tokens);
    }
    const ask = (request.current = () => {
      isStale = true;
      frame ??= requestAnimationFrame(onFrame);
    });
    const stops = [
      useWorld.subscribe(ask),
      useRun.subscribe(ask),
      useView.subscribe(({ cursor }, before) => cursor !== before.cursor && ask()),
    ];
    document.fonts.addEventListener("loadingdone", ask);
    return () => {
      for (const stop of stops) stop();
      document.fonts.removeEventListener("loadingdone", ask);
      if (frame !== undefined) cancelAnimationFrame(frame);
    };
  }, [isDark]);

  useEffect(() => request.current?.());
}

import { useCallback, useSyncExternalStore } from "react";

export function useMediaQuery(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const list = matchMedia(query);
      list.addEventListener("change", onChange);
      return () => list.removeEventListener("change", onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}

const DARK = "(prefers-color-scheme: dark)";

/** For what draws with `token`, and so must draw again when the theme changes. */
export function useIsDark(): boolean {
  return useMediaQuery(DARK);
}

let dark: MediaQueryList | undefined;
/** Asking the page for a token has it work out its styles, which takes longer than drawing with it. */
const [lightTokens, darkTokens] = [new Map<string, string>(), new Map<string, string>()];

/** The present value of one of the variables in tokens.css, for a canvas or a library. */
export function token(name: string): string {
  const known = (dark ??= matchMedia(DARK)).matches ? darkTokens : lightTokens;
  let value = known.get(name);
  if (!value)
    known.set(name, (value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim()));
  return value;
}

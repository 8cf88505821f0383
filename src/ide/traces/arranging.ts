import type { Track } from "./tracks";
import { useView } from "./view";

/** `keys` with one of them in the place of another. */
function withMoved(keys: readonly string[], key: string, target: string): string[] {
  const rest = keys.filter((other) => other !== key);
  return rest.toSpliced(keys.indexOf(target), 0, key);
}

/** Those that a track can change places with: a task's are its kernel's, and a node keeps its place, for the arrows. */
export function peersOf(track: Track, tracks: readonly Track[]): string[] {
  return track.kind === "node" ? [] : tracks.filter(({ group }) => group === track.group).map(({ key }) => key);
}

/** Puts a track in the place of one of its peers. */
export function moveTrack(key: string, target: string | undefined, peers: readonly string[]): void {
  if (target === undefined || !peers.includes(key) || !peers.includes(target)) return;
  const moved = new Set(peers);
  useView.setState(({ order }) => ({
    order: [...order.filter((other) => !moved.has(other)), ...withMoved(peers, key, target)],
    wantedTrack: key,
  }));
}

export function togglePinned(key: string): void {
  const pinned = new Set(useView.getState().pinned);
  if (!pinned.delete(key)) pinned.add(key);
  useView.setState({ pinned, wantedTrack: key, wantsFocus: true });
}

export function wireEnd(id: string, port: string): string {
  return `${id}.${port}`;
}

/** Every way to read a wire's end as an id and a port, the longest id first. Both may hold dots themselves. */
export function splitWireEnd(end: string): [id: string, port: string][] {
  const splitAt = (dot: number): [string, string] => [end.slice(0, dot), end.slice(dot + 1)];
  // Nearly every end has one dot, and a large model has a million ends.
  const first = end.indexOf(".");
  if (first > 0 && !end.includes(".", first + 1)) return [splitAt(first)];
  const splits = [];
  for (let dot = end.lastIndexOf("."); dot > 0; dot = end.lastIndexOf(".", dot - 1)) splits.push(splitAt(dot));
  return splits;
}

/** The block and port that an end names, among these ids. Unlike the compiler, it accepts a port that does not exist. */
export function resolveWireEnd(
  end: string,
  ids: { has(id: string): boolean },
): { id: string; port: string } | undefined {
  const split = splitWireEnd(end).find(([id]) => ids.has(id));
  return split && { id: split[0], port: split[1] };
}

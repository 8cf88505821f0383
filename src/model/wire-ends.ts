export function wireEnd(id: string, port: string): string {
  return `${id}.${port}`;
}

/** Every way to read a wire's end as an id and a port, the longest id first. Both may hold dots themselves. */
export function splitWireEnd(end: string): [id: string, port: string][] {
  const last = end.lastIndexOf(".");
  if (last <= 0) return [];
  const splitAt = (dot: number): [string, string] => [end.slice(0, dot), end.slice(dot + 1)];
  const splits = [splitAt(last)];
  if (end.indexOf(".") === last) return splits;
  for (let dot = end.lastIndexOf(".", last - 1); dot > 0; dot = end.lastIndexOf(".", dot - 1))
    splits.push(splitAt(dot));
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

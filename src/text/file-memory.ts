const MOST_FILES = 500;

/**
 * Has a pure function of a file's text remember its result for each file's latest text, since a sweep reads the same files
 * for every run. Callers share that result, and must not change it.
 */
export function rememberingFiles<Name extends string | undefined, Result>(
  read: (text: string, file: Name) => Result,
): (text: string, file: Name) => Result {
  const memory = new Map<Name, { text: string; result: Result }>();
  return (text, file) => {
    const known = memory.get(file);
    if (known?.text === text) return known.result;
    const result = read(text, file);
    if (memory.size === MOST_FILES) memory.clear();
    memory.set(file, { text, result });
    return result;
  };
}

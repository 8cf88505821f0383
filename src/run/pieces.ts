/** Joins small pieces of text into ones of at least `length` characters, since each write has a cost of its own. */
export function* gathered(pieces: Iterable<string>, length: number): Generator<string> {
  let text = "";
  for (const piece of pieces) {
    if ((text += piece).length < length) continue;
    yield text;
    text = "";
  }
  yield text;
}

/** MurmurHash3's finaliser: every bit of the word affects every bit of the result. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** 128 bits, because among 100,000 blocks two 32-bit seeds would probably be equal. */
export function hashToState(text: string): number[] {
  const state = [0x243f6a88, 0x13198a2e, 0x299f31d0, 0x082efa98];
  for (let index = 0; index < text.length + 2 * state.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : index;
    state[index & 3] = scramble((state[index & 3] ^ code) + state[(index + 3) & 3]);
  }
  return state;
}

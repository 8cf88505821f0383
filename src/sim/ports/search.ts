interface List<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
}

/** How many items pass the test, in a list where all that do come first. */
export function countWhile<Item>(items: List<Item>, passes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items.at(middle) as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** In an ascending list: the index of the last number that is at most `value`, or −1. */
export function lastAtOrBelow(list: List<number>, value: number): number {
  return countWhile(list, (item) => item <= value) - 1;
}

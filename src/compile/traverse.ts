/**
 * Everything that can be reached from `roots`, each item after all that it leads to. `onCycle` gets the items of each
 * cycle met. It keeps its own stack, since a chain of blocks can be longer than the call stack is deep.
 */
export function dependenciesFirst<Item>(
  roots: Iterable<Item>,
  next: (item: Item) => readonly Item[],
  onCycle?: (cycle: Item[]) => void,
): Item[] {
  const order: Item[] = [];
  /** The place on the stack, or -1 once finished. */
  const seen = new Map<Item, number>();
  const stack: { item: Item; rest: Iterator<Item> }[] = [];
  const visit = (item: Item) => {
    const place = seen.get(item);
    if (place === undefined) seen.set(item, stack.push({ item, rest: next(item).values() }) - 1);
    else if (place >= 0) onCycle?.(stack.slice(place).map((frame) => frame.item));
  };
  for (const root of roots) {
    visit(root);
    while (stack.length > 0) {
      const { item, rest } = stack[stack.length - 1];
      const step = rest.next();
      if (step.done) {
        stack.pop();
        seen.set(item, -1);
        order.push(item);
      } else visit(step.value);
    }
  }
  return order;
}

/**
 * Everything that can be reached from `roots`, each item after all that it leads to. For each cycle met, `onCycle` gets
 * its first item and a way to list them all. It keeps its own stack, since a chain of blocks can be longer than the call
 * stack is deep.
 */
export function dependenciesFirst<Item>(
  roots: Iterable<Item>,
  next: (item: Item) => readonly Item[],
  onCycle?: (first: Item, all: () => Item[]) => void,
): Item[] {
  const order: Item[] = [];
  /** The place on the stack, or -1 once finished. */
  const seen = new Map<Item, number>();
  const stack: { item: Item; rest: Iterator<Item> }[] = [];
  const visit = (item: Item) => {
    const place = seen.get(item);
    if (place === undefined) seen.set(item, stack.push({ item, rest: next(item).values() }) - 1);
    else if (place >= 0) onCycle?.(item, () => stack.slice(place).map((frame) => frame.item));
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

/** The groups of items that all lead to one another, among those that can be reached from `roots`. */
export function knotsAmong<Item>(roots: Iterable<Item>, next: (item: Item) => readonly Item[]): Item[][] {
  let hasCycle = false;
  const order = dependenciesFirst(roots, next, () => (hasCycle = true));
  if (!hasCycle) return [];
  // Kosaraju's method: walking backwards from the items that finished last stays within one group.
  const users = new Map<Item, Item[]>(order.map((item) => [item, []]));
  for (const item of order) for (const used of next(item)) users.get(used)?.push(item);
  const taken = new Set<Item>();
  return order.toReversed().flatMap((item) => {
    if (taken.has(item)) return [];
    const group = dependenciesFirst([item], (member) => (users.get(member) ?? []).filter((user) => !taken.has(user)));
    for (const member of group) taken.add(member);
    return group.length > 1 || next(item).includes(item) ? [group] : [];
  });
}

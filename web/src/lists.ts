// Has small helpers for lists.

/** Says whether one of `items` has this id. */
export function hasId(items: readonly { id: string }[], id: string | undefined): boolean {
  return items.some((item) => item.id === id);
}

/** Gives `items` without `item` if they have its id, and otherwise with it added at the end. */
export function toggled<Item extends { id: string }>(items: Item[], item: Item): Item[] {
  if (hasId(items, item.id)) return items.filter(({ id }) => id !== item.id);
  return [...items, item];
}

/** Groups items, in the order in which they first appear. Safari 16.4 lacks `Map.groupBy`. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}

/** Gives `items` with the one at `index` a place earlier. */
export function movedUp<Item>(items: Item[], index: number): Item[] {
  const moved = [...items];
  moved.splice(index - 1, 0, ...moved.splice(index, 1));
  return moved;
}

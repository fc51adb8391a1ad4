/** A map that drops its least recently used entry when it is full. */
export class Lru<Key, Item> {
  readonly #items = new Map<Key, Item>();
  readonly #capacity: number;
  readonly #onDrop?: (item: Item) => void;

  constructor(capacity: number, onDrop?: (item: Item) => void) {
    this.#capacity = capacity;
    this.#onDrop = onDrop;
  }

  /** The entry for `key`, made if there is none. */
  obtain(key: Key, make: () => Item): Item {
    const item = this.#items.get(key) ?? make();
    this.#items.delete(key);
    this.#items.set(key, item);
    if (this.#items.size > this.#capacity) this.drop(this.#items.keys().next().value as Key);
    return item;
  }

  drop(key: Key): void {
    const item = this.#items.get(key);
    this.#items.delete(key);
    if (item !== undefined) this.#onDrop?.(item);
  }

  clear(): void {
    for (const key of this.#items.keys()) this.drop(key);
  }
}

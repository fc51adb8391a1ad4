/** An item's place in a `Line`. */
export class Place<T> {
  previous: Place<T> | undefined;
  next: Place<T> | undefined;

  constructor(readonly item: T) {}
}

/**
 * Items in order, any of which can leave at once. A `Set` does the same, but its discarded tables
 * keep finished calls alive until a full collection, which made small calls a third slower.
 */
export class Line<T> {
  #size = 0;
  #head: Place<T> | undefined;
  #tail: Place<T> | undefined;

  get size(): number {
    return this.#size;
  }

  get first(): T | undefined {
    return this.#head?.item;
  }

  get last(): T | undefined {
    return this.#tail?.item;
  }

  shift(): T | undefined {
    return this.#head && this.remove(this.#head);
  }

  pop(): T | undefined {
    return this.#tail && this.remove(this.#tail);
  }

  add(item: T): Place<T> {
    const place = new Place(item);
    place.previous = this.#tail;
    if (this.#tail) this.#tail.next = place;
    else this.#head = place;
    this.#tail = place;
    this.#size++;
    return place;
  }

  remove(place: Place<T>): T {
    const { previous, next } = place;
    if (previous) previous.next = next;
    else this.#head = next;
    if (next) next.previous = previous;
    else this.#tail = previous;
    place.previous = undefined;
    place.next = undefined;
    this.#size--;
    return place.item;
  }

  items(): T[] {
    const items: T[] = [];
    for (let place = this.#head; place; place = place.next) items.push(place.item);
    return items;
  }
}

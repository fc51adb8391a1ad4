import { limitError } from "../limits.js";
import type { CacheOptions } from "../options.js";

interface Item {
  readonly scope: string;
  readonly json: string;
  readonly bytes: number;
  readonly expiresAt: number;
}

/** One skill's items, oldest first. */
interface Shelf {
  readonly items: Map<string, Item>;
  bytes: number;
}

/** `owner` is the skill, whose bytes are limited, and `scope` the entry that may see the item. */
export interface CachePlace {
  readonly owner: string;
  readonly scope: string;
}

/** The store behind `vulcan.cache`. It holds JSON text, so every read is a fresh copy. */
export class Cache {
  readonly #options: CacheOptions;
  readonly #shelves = new Map<string, Shelf>();
  #size = 0;
  #counter = 0;

  constructor({
    maxEntries = 1000,
    defaultTtlSecs = 1800,
    maxTtlSecs = 1800,
  }: Partial<CacheOptions> = {}) {
    this.#options = { maxEntries: Math.max(1, maxEntries), defaultTtlSecs, maxTtlSecs };
  }

  put(
    { owner, scope }: CachePlace,
    json: string,
    ttlSecs: number | undefined,
    maxBytes: number,
  ): string {
    const { maxEntries, defaultTtlSecs, maxTtlSecs } = this.#options;
    const shelf = this.#shelves.get(owner) ?? { items: new Map(), bytes: 0 };
    this.#shelves.set(owner, shelf);
    const bytes = Buffer.byteLength(json);
    if (shelf.bytes + bytes > maxBytes || this.#size >= maxEntries) this.#dropExpired();
    if (shelf.bytes + bytes > maxBytes) {
      throw limitError("cache_limit", `the skill's cached values would exceed ${maxBytes} bytes`);
    }
    if (this.#size >= maxEntries) this.#evict();
    const now = Date.now();
    const id = `tc-${now}-${++this.#counter}`;
    const ttl = Math.max(1, Math.min(ttlSecs ?? defaultTtlSecs, maxTtlSecs));
    shelf.items.set(id, { scope, json, bytes, expiresAt: now + ttl * 1000 });
    shelf.bytes += bytes;
    this.#size++;
    return id;
  }

  get({ owner, scope }: CachePlace, id: string): string | undefined {
    const item = this.#shelves.get(owner)?.items.get(id);
    return item?.scope === scope && item.expiresAt > Date.now() ? item.json : undefined;
  }

  delete(place: CachePlace, id: string): boolean {
    const shelf = this.#shelves.get(place.owner);
    if (!shelf || this.get(place, id) === undefined) return false;
    this.#remove(shelf, id);
    return true;
  }

  #remove(shelf: Shelf, id: string): void {
    shelf.bytes -= shelf.items.get(id)?.bytes ?? 0;
    if (shelf.items.delete(id)) this.#size--;
  }

  #dropExpired(): void {
    const now = Date.now();
    for (const shelf of this.#shelves.values()) {
      for (const [id, item] of shelf.items) if (item.expiresAt <= now) this.#remove(shelf, id);
    }
  }

  /** Takes from the skill that holds most, so that one skill cannot flush the others' items. */
  #evict(): void {
    const fullest = [...this.#shelves.values()].reduce((a, b) =>
      b.items.size > a.items.size ? b : a,
    );
    const [oldest] = fullest.items.keys();
    if (oldest !== undefined) this.#remove(fullest, oldest);
  }
}

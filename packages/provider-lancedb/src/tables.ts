import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Connection, connect, Session, type Table } from "@lancedb/lancedb";
import { withFileLock } from "@luaskills-ts/core";

/** LanceDB's defaults are several GiB for each connection. */
const CACHE_BYTES = 32n * 2n ** 20n;

/** The tables in one folder, and the turns that their writers take. */
export class Tables {
  readonly #folder: string;
  readonly #lastWrite = new Map<string, Promise<unknown>>();
  #connection: Promise<Connection> | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  connection(): Promise<Connection> {
    this.#connection ??= connect(this.#folder, {
      session: new Session(CACHE_BYTES, CACHE_BYTES),
    }).catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    return this.#connection;
  }

  has(name: string): boolean {
    return existsSync(join(this.#folder, `${name}.lance`));
  }

  /** Opens the table anew each time, as another process may have changed or replaced it. */
  async use<T>(name: string, work: (table: Table) => Promise<T>): Promise<T> {
    const table = await (await this.connection()).openTable(name);
    try {
      return await work(table);
    } finally {
      table.close();
    }
  }

  /** One writer at a time, across processes too: two merges of one new key would both insert it. */
  write<T>(name: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const lock = join(this.#folder, ".locks", `${name}.lock`);
    const previous = this.#lastWrite.get(name) ?? Promise.resolve();
    const result = previous.then(() => withFileLock(lock, work, { signal }));
    const release = () => this.#lastWrite.get(name) === done && this.#lastWrite.delete(name);
    const done: Promise<unknown> = result.then(release, release);
    this.#lastWrite.set(name, done);
    return result;
  }

  async close(): Promise<void> {
    await Promise.all(this.#lastWrite.values());
    (await this.#connection)?.close();
  }
}

import { randomBytes } from "node:crypto";
import { createReadStream, existsSync, mkdtempSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { LRUCache } from "lru-cache";
import type { Page } from "./pages.js";

/** A result that was too large to send at once. */
export interface Spill {
  readonly id: string;
  readonly file: string;
  readonly pages: readonly Page[];
}

/** Keeps the most recently used results in a private folder, until the server ends. */
export class Spills {
  #folder?: string;
  readonly #kept = new LRUCache<string, Spill>({
    max: 200,
    maxSize: 512 * 1024 * 1024,
    dispose: ({ file }) => void rm(file, { force: true }).catch(() => {}),
  });

  async add(data: Buffer, pages: readonly Page[]): Promise<Spill> {
    // The system may clear its temporary files while a server runs.
    if (!this.#folder || !existsSync(this.#folder)) {
      this.#folder = mkdtempSync(join(tmpdir(), "luaskills-results-"));
    }
    const id = randomBytes(12).toString("hex");
    const spill = { id, pages, file: join(this.#folder, `${id}.txt`) };
    await writeFile(spill.file, data);
    this.#kept.set(id, spill, { size: data.length });
    return spill;
  }

  find(id: string): Spill | undefined {
    return this.#kept.get(id);
  }

  async read({ file }: Spill, { start, end }: Page): Promise<string> {
    return (await buffer(createReadStream(file, { start, end: end - 1 }))).toString();
  }

  async dispose(): Promise<void> {
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

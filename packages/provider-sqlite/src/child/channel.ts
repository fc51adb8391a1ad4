import { readSync, writeFileSync } from "node:fs";
import type { SqlValue } from "@luaskills-ts/core/sqlite";
import {
  CHANNEL_FD,
  decodeItems,
  decodeJob,
  encodeReply,
  FrameCollector,
  type Job,
  type Reply,
} from "../protocol.js";

/** The child's end. It blocks, which is quicker than a turn of the event loop. */
export class Channel {
  readonly #collector = new FrameCollector();
  readonly #scratch = Buffer.allocUnsafe(256 * 1024);
  #frames: Buffer[] = [];
  #pages: Buffer[] = [];
  #pageCount = 0;

  /** Undefined once the host has gone. */
  receive(): Job | undefined {
    const frame = this.#nextFrame();
    if (!frame) return undefined;
    const job = decodeJob(frame);
    this.#pageCount = job.pages ?? 0;
    return job;
  }

  /** The items that follow those in the job, from their start each time. */
  *laterItems(): Generator<SqlValue[][]> {
    for (let page = 0; page < this.#pageCount; page++) yield decodeItems(this.#page(page));
  }

  send(reply: Reply): void {
    // A batch that failed has left pages unread.
    if (this.#pageCount > 0) this.#page(this.#pageCount - 1);
    this.#pageCount = 0;
    this.#pages = [];
    writeFileSync(CHANNEL_FD, encodeReply(reply));
  }

  #page(index: number): Buffer {
    while (this.#pages.length <= index) {
      const frame = this.#nextFrame();
      if (!frame) throw new Error("the host has gone");
      this.#pages.push(frame);
    }
    return this.#pages[index] as Buffer;
  }

  #nextFrame(): Buffer | undefined {
    while (this.#frames.length === 0) {
      const size = readSync(CHANNEL_FD, this.#scratch);
      if (size === 0) return undefined;
      this.#frames = this.#collector.add(Buffer.from(this.#scratch.subarray(0, size)));
    }
    return this.#frames.shift();
  }
}

import { MAX_STRING_BYTES } from "./abi.js";

/** Fields are joined by NUL, which no C string holds, and end with a byte that no UTF-8 holds. */
export type Frame = readonly string[];

const END = 0xff;
/** Three strings, in which each stray byte may have grown into a three-byte U+FFFD. */
const MAX_FRAME_BYTES = 10 * MAX_STRING_BYTES;

export function encodeFrame(frame: Frame): Buffer {
  const bytes = Buffer.from(`${frame.join("\0")} `);
  bytes[bytes.length - 1] = END;
  return bytes;
}

/** The two sides take turns, so a chunk never holds parts of two frames. */
export class FrameReader {
  readonly #parts: Buffer[] = [];
  #size = 0;

  /** Returns the frame that `chunk` completes. The caller may reuse `chunk`. */
  push(chunk: Buffer): Frame | undefined {
    if (chunk[chunk.length - 1] !== END) {
      this.#size += chunk.length;
      if (this.#size > MAX_FRAME_BYTES) throw new Error("a message has no end");
      this.#parts.push(Buffer.from(chunk));
      return undefined;
    }
    const bytes = this.#size === 0 ? chunk : Buffer.concat([...this.#parts.splice(0), chunk]);
    this.#size = 0;
    return bytes.toString("utf8", 0, bytes.length - 1).split("\0");
  }
}

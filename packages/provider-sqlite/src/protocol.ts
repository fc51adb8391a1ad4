import type { ErrorData, Json } from "@luaskills-ts/core";
import type { SqliteRequest } from "@luaskills-ts/core/sqlite";

// Each message is a 32-bit length and then UTF-8. The child's first message says that it is ready;
// after that it answers each job with one reply.

export type StreamAction =
  "query_stream_wait_metrics" | "query_stream_chunk" | "query_stream_close";

export type Request =
  | Exclude<SqliteRequest, { action: StreamAction | "query_stream" }>
  | (SqliteRequest<"query_stream"> & { readonly spool: string })
  | { readonly action: "close" };

export interface Job {
  readonly file: string;
  readonly request: Request;
}

/** One line of JSON. A query's rows follow it unescaped, so that they are not encoded twice. */
export interface Reply {
  result?: Json;
  rows?: string;
  error?: ErrorData;
  warnings?: string[];
}

export interface StreamOutcome {
  readonly rowCount: number;
  /** Where each chunk ends in the spool file. */
  readonly chunkEnds: number[];
}

/** What the watchdog writes to stderr before it ends a process that took too much memory. */
export const OUT_OF_MEMORY = "memory_limit";

export const HEADER_BYTES = 4;

export function toFrame(text: string): Buffer {
  const length = Buffer.byteLength(text);
  const frame = Buffer.allocUnsafe(HEADER_BYTES + length);
  frame.writeUInt32LE(length);
  frame.write(text, HEADER_BYTES);
  return frame;
}

export function encodeReply({ rows, ...head }: Reply): Buffer {
  return toFrame(`${JSON.stringify(head)}\n${rows ?? ""}`);
}

export function decodeReply(frame: Buffer): Reply {
  const end = frame.indexOf("\n", HEADER_BYTES);
  const reply: Reply = JSON.parse(frame.toString("utf8", HEADER_BYTES, end));
  if (end + 1 < frame.length) reply.rows = frame.toString("utf8", end + 1);
  return reply;
}

/** Collects the pieces of one message. Neither side sends another before it has an answer. */
export class FrameCollector {
  #pieces: Buffer[] = [];
  #size = 0;
  #expected = Infinity;

  add(piece: Buffer): Buffer | undefined {
    this.#pieces.push(piece);
    this.#size += piece.length;
    if (this.#expected === Infinity && this.#size >= HEADER_BYTES) {
      this.#expected = HEADER_BYTES + this.#joined().readUInt32LE();
    }
    if (this.#size < this.#expected) return undefined;
    const frame = this.#joined();
    this.#pieces = [];
    this.#size = 0;
    this.#expected = Infinity;
    return frame;
  }

  #joined(): Buffer {
    const [first, second] = this.#pieces;
    return first && !second ? first : Buffer.concat(this.#pieces);
  }
}

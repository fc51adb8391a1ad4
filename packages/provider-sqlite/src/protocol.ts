import { deserialize, serialize } from "node:v8";
import type { ErrorData, Json } from "@luaskills-ts/core";
import type { SqliteRequest, SqlValue } from "@luaskills-ts/core/sqlite";

// Each message is a 32-bit length and then its bytes. The child's first message says that it is ready;
// after that it answers each job with one reply, which pages of rows may precede.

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

export interface Reply {
  result?: Json;
  /** Some of a query's rows: a JSON array without its brackets. */
  rows?: Buffer;
  /** Set on a page that is not the job's reply. */
  more?: true;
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

/** Not stdin and stdout: Node stops those from blocking as soon as any module touches them. */
export const CHANNEL_FD = 3;
const HEADER_BYTES = 4;
/** Pages are in V8's own format, which is slower to start than JSON and quicker after that. */
const FIRST_ITEMS = 100;
const PAGE_ITEMS = 1000;
const NO_BYTES = Buffer.alloc(0);

/** A line of JSON, and then bytes that would be slow to put in it. */
function toFrame(head: object, body: Uint8Array = NO_BYTES): Buffer {
  const line = `${JSON.stringify(head)}\n`;
  const lineBytes = Buffer.byteLength(line);
  const frame = Buffer.allocUnsafe(HEADER_BYTES + lineBytes + body.length);
  frame.writeUInt32LE(lineBytes + body.length);
  frame.write(line, HEADER_BYTES);
  frame.set(body, HEADER_BYTES + lineBytes);
  return frame;
}

function fromFrame<Head>(frame: Buffer): [head: Head, body: Buffer] {
  const end = frame.indexOf("\n", HEADER_BYTES);
  return [JSON.parse(frame.toString("utf8", HEADER_BYTES, end)), frame.subarray(end + 1)];
}

/** The later items of a batch follow in pages, so that the child can start on the first. */
export function* encodeJob({ file, request }: Job): Generator<Buffer> {
  if (request.action !== "execute_batch") return yield toFrame({ file, request });
  const { items } = request;
  const pages = Math.max(0, Math.ceil((items.length - FIRST_ITEMS) / PAGE_ITEMS));
  yield toFrame({ file, request: { ...request, items: items.slice(0, FIRST_ITEMS) }, pages });
  for (let at = FIRST_ITEMS; at < items.length; at += PAGE_ITEMS) {
    yield toFrame({}, serialize(items.slice(at, at + PAGE_ITEMS)));
  }
}

export function decodeJob(frame: Buffer): Job & { readonly pages?: number } {
  return fromFrame<Job>(frame)[0];
}

export function decodeItems(frame: Buffer): SqlValue[][] {
  return deserialize(fromFrame(frame)[1]);
}

export function encodeReply({ rows, ...head }: Reply): Buffer {
  return toFrame(head, rows);
}

export function decodeReply(frame: Buffer): Reply {
  const [reply, rows] = fromFrame<Reply>(frame);
  reply.rows = rows;
  return reply;
}

/** Finds the messages in the pieces that a pipe gives. */
export class FrameCollector {
  #pieces: Buffer[] = [];
  #size = 0;
  #needed = HEADER_BYTES;

  add(piece: Buffer): Buffer[] {
    this.#pieces.push(piece);
    this.#size += piece.length;
    if (this.#size < this.#needed) return [];
    const frames: Buffer[] = [];
    let rest = this.#pieces.length > 1 ? Buffer.concat(this.#pieces) : piece;
    for (;;) {
      this.#needed = HEADER_BYTES + (rest.length < HEADER_BYTES ? 0 : rest.readUInt32LE());
      if (rest.length < this.#needed) break;
      frames.push(rest.subarray(0, this.#needed));
      rest = rest.subarray(this.#needed);
    }
    this.#pieces = rest.length > 0 ? [rest] : [];
    this.#size = rest.length;
    return frames;
  }
}

import { addAbortListener, setMaxListeners } from "node:events";
import { StreamTable, unknownStream } from "./protocol/stream-table.js";
import type { Session } from "./session.js";

interface Stream {
  readonly session: Session;
  readonly remoteId: number;
  /** Closes the stream if the call that opened it is aborted while the query may still run. */
  readonly watch: Disposable;
}

/**
 * One binding's streams. The daemon's ids hold for a whole session, so with them one skill could
 * read another's rows.
 */
export class Streams {
  readonly #open = new StreamTable<Stream>(({ watch }) => watch[Symbol.dispose]());
  #lastId = 0;

  add(session: Session, remoteId: number, signal: AbortSignal): number {
    const id = ++this.#lastId;
    // One call may open many streams, and Node would print a warning at the eleventh.
    setMaxListeners(0, signal);
    const watch = addAbortListener(signal, () => {
      this.#open.delete(id);
      session.send("QuerySqliteStreamClose", { stream_id: remoteId }).catch(() => {});
    });
    this.#open.add(id, { session, remoteId, watch });
    return id;
  }

  /** Lends the daemon's id for a request that waits for the query, or ends it. */
  use<T>(id: number, session: Session, work: (remoteId: number) => Promise<T>): Promise<T> {
    return this.#open.use(id, async (stream) => {
      if (stream.session !== session) {
        this.delete(id);
        throw unknownStream(id);
      }
      const result = await work(stream.remoteId);
      stream.watch[Symbol.dispose]();
      return result;
    });
  }

  delete(id: number): void {
    this.#open.delete(id);
  }
}

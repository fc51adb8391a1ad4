/** Callbacks that were sent to a host in another process, and wait for its reply. */
export class PendingCallbacks<Reply> {
  readonly #waiting = new Map<number, (outcome: Reply | Error) => void>();
  #lastId = 0;
  #closedBy: Error | undefined;

  /** `send` gets the id that the reply must carry. */
  ask(signal: AbortSignal, send: (id: number) => void): Promise<Reply> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.#closedBy) throw this.#closedBy;
      const id = ++this.#lastId;
      send(id);
      const abort = () => this.settle(id, new Error("the call ended before the host replied"));
      signal.addEventListener("abort", abort);
      this.#waiting.set(id, (outcome) => {
        signal.removeEventListener("abort", abort);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      });
    });
  }

  /** A reply that comes too late is dropped. */
  settle(id: number, outcome: Reply | Error): void {
    this.#waiting.get(id)?.(outcome);
    this.#waiting.delete(id);
  }

  /** Fails those that wait, and all that follow. */
  close(reason: Error): void {
    this.#closedBy = reason;
    for (const id of this.#waiting.keys()) this.settle(id, reason);
  }
}

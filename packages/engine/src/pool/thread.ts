// Not the global, which a host's fake timers would replace.
import { setImmediate } from "node:timers";
import type { Worker } from "node:worker_threads";
import type { LuaModule } from "@luaskills-ts/vm";
import { createRing, Inbox, Outbox } from "../mail.js";
import { Patience } from "../patience.js";
import type { FromWorker, ToWorker, WorkerSettings, WorkerStart } from "../protocol.js";
import type { EngineThread } from "../thread/index.js";

/** The most messages read in one turn of the event loop. */
const TURN_MESSAGES = 64;
/** Long enough for a small call. */
const WAIT_WORTH_MS = 0.1;

export interface ThreadSetup {
  readonly settings: WorkerSettings;
  thread(): EngineThread;
  module(): Promise<LuaModule>;
}

/** A worker thread and the ways to reach it. It does not keep the process alive. */
export class Thread {
  readonly exited: Promise<unknown>;
  readonly #worker: Worker;
  readonly #claimed = new Int32Array(new SharedArrayBuffer(4));
  readonly #outbox: Outbox<ToWorker>;
  readonly #inbox: Inbox<FromWorker>;
  readonly #receive: (message: FromWorker) => void;
  readonly #patience = new Patience(WAIT_WORTH_MS);
  #awakeUntil = 0;
  #turning = false;

  constructor(
    setup: ThreadSetup,
    receive: (message: FromWorker) => void,
    fail: (error: unknown) => void,
  ) {
    const { worker, failure, exited } = setup.thread();
    const shared = { claimed: this.#claimed, toWorker: createRing(), fromWorker: createRing() };
    this.exited = exited;
    this.#worker = worker;
    this.#receive = receive;
    this.#outbox = new Outbox(shared.toWorker, worker, { readerBlocks: true });
    this.#inbox = new Inbox(shared.fromWorker);
    this.#inbox.sleep();
    worker.on("message", (message: FromWorker | null) => {
      if (message !== null) this.#inbox.arrive(message);
      this.#read(TURN_MESSAGES);
      if (!this.#turning) this.#sleepOrTurn();
    });
    // A listener refs the worker again.
    worker.unref();
    void failure.then((error) => {
      fail(error);
      this.#read(Infinity);
    });
    const start = (module: LuaModule) =>
      worker.postMessage({ settings: setup.settings, module, ...shared } satisfies WorkerStart);
    setup.module().then(start).catch(fail);
  }

  send(message: ToWorker): void {
    this.#outbox.send(message);
    if (this.#awakeUntil > 0) return;
    this.#awakeUntil = this.#patience.begin();
    if (this.#awakeUntil === 0 || this.#turning) return;
    this.#inbox.wake();
    this.#sleepOrTurn();
  }

  /** Keeps the worker from starting any job up to `lastSent`, and returns the last that it began. */
  withdraw(lastSent: number): number {
    return Atomics.exchange(this.#claimed, 0, lastSent);
  }

  terminate(): void {
    void this.#worker.terminate();
  }

  #read(most: number): void {
    for (let count = 0; count < most; count++) {
      const message = this.#inbox.next();
      if (message === undefined) return;
      if (count === 0 && this.#awakeUntil > 0) this.#endWait();
      this.#receive(message);
    }
  }

  /** While an answer is expected soon, the event loop keeps turning, and so serves everything else. */
  #sleepOrTurn(): void {
    if (this.#awakeUntil > 0 && performance.now() > this.#awakeUntil) this.#endWait();
    this.#turning = this.#awakeUntil > 0 || !this.#inbox.sleep();
    if (this.#turning) setImmediate(this.#turn);
  }

  readonly #turn = (): void => {
    this.#read(TURN_MESSAGES);
    this.#sleepOrTurn();
  };

  #endWait(): void {
    this.#patience.end();
    this.#awakeUntil = 0;
  }
}

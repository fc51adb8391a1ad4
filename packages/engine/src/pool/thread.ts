import { SHARE_ENV, Worker } from "node:worker_threads";
import type { LuaModule } from "@luaskills-ts/vm";
import { Patience } from "../patience.js";
import {
  CLAIMED,
  DOORBELL,
  type FromWorker,
  type ToWorker,
  type WorkerData,
  type WorkerSettings,
} from "../protocol.js";

export interface ThreadSetup {
  readonly settings: WorkerSettings;
  readonly workerUrl: URL;
  module(): Promise<LuaModule>;
}

/** A worker thread and the ways to reach it. It does not keep the process alive. */
export class Thread {
  readonly exited: Promise<unknown>;
  readonly #worker: Worker;
  readonly #shared = new Int32Array(new SharedArrayBuffer(8));
  readonly #patience = new Patience();
  #awakeUntil = 0;
  #turning = false;

  constructor(
    setup: ThreadSetup,
    receive: (message: FromWorker) => void,
    fail: (error: unknown) => void,
  ) {
    const workerData: WorkerData = { settings: setup.settings, shared: this.#shared };
    this.#worker = new Worker(setup.workerUrl, {
      workerData,
      env: SHARE_ENV,
      // The host's own flags, such as `--import` or `--input-type`, would slow or break the start.
      execArgv: [],
      resourceLimits: { stackSizeMb: 16 },
    });
    this.exited = new Promise((resolve) => this.#worker.once("exit", resolve));
    this.#worker.on("message", (message: FromWorker) => {
      if (this.#awakeUntil > 0) this.#patience.end(true);
      this.#awakeUntil = 0;
      receive(message);
    });
    this.#worker.on("error", fail);
    this.#worker.on("exit", () => fail(new Error("the worker exited")));
    this.#worker.unref();
    setup.module().then((module) => this.send({ type: "start", module }), fail);
  }

  send(message: ToWorker): void {
    this.#worker.postMessage(message);
    Atomics.add(this.#shared, DOORBELL, 1);
    Atomics.notify(this.#shared, DOORBELL);
    if (this.#awakeUntil === 0) this.#stayAwake();
  }

  /** Keeps the event loop turning, and so serving everything else, until the worker answers. */
  #stayAwake(): void {
    this.#awakeUntil = this.#patience.begin();
    if (!this.#turning) this.#turn();
  }

  readonly #turn = (): void => {
    this.#turning = performance.now() < this.#awakeUntil;
    if (this.#turning) return void setImmediate(this.#turn);
    if (this.#awakeUntil > 0) this.#patience.end(false);
    this.#awakeUntil = 0;
  };

  /** Keeps the worker from starting any job up to `lastSent`, and returns the last that it began. */
  withdraw(lastSent: number): number {
    return Atomics.exchange(this.#shared, CLAIMED, lastSent);
  }

  terminate(): void {
    void this.#worker.terminate();
  }
}

import { LuaSkillsError, messageOf } from "@luaskills-ts/core";
import { MAX_DELAY_MS, type Run } from "../calls/run.js";
import type { PoolOptions } from "../options.js";
import type { Job } from "../protocol.js";
import { LuaWorker, type Task, type WorkerEnvironment, type WorkerListener } from "./lua-worker.js";

/** How long a queue may stand before the pool grows. Short bursts are served faster without. */
const GROW_AFTER_MS = 10;
/** A spare starts when a call is this near its deadline, to take over if that worker is killed. */
const SPARE_LEAD_MS = 500;

/** Runs jobs on at most `maxSize` workers at once, in order of arrival. */
export class Pool {
  readonly #options: PoolOptions;
  readonly #environment: WorkerEnvironment;
  readonly #workers = new Set<LuaWorker>();
  readonly #exiting = new Set<Promise<unknown>>();
  /** The most recently freed is last, and is used first because its VMs are warm. */
  readonly #idle: LuaWorker[] = [];
  readonly #queue = new Set<Task>();
  readonly #urgent = new Set<Task>();
  readonly #busy = new Set<LuaWorker>();
  #growTimer: NodeJS.Timeout | undefined;
  #shrinkTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(options: PoolOptions, environment: WorkerEnvironment) {
    this.#options = options;
    this.#environment = environment;
  }

  /** Starts the least number of workers. */
  warm(): void {
    this.#growTo(this.#options.minSize);
  }

  /** An urgent job does not count against `maxSize`: the calls that fill the pool may wait for it. */
  submit<T>(run: Run, job: (worker: LuaWorker) => Job, { urgent = false } = {}): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      run.throwIfStopped();
      const { queueLength } = run.frame.limits;
      const waiting = this.#queue.size + this.#busy.size - this.#options.maxSize;
      if (!urgent && waiting >= queueLength) {
        const problem = `was refused: the queue is at its limit of ${queueLength} calls`;
        throw new LuaSkillsError("queue_limit", `${run.spec.subject} ${problem}`);
      }
      const task: Task = { run, job, resolve, reject };
      const queue = urgent ? this.#urgent : this.#queue;
      queue.add(task);
      run.onStop = () => queue.delete(task);
      this.warm();
      this.#dispatch();
    });
  }

  forgetSkills(): void {
    for (const worker of this.#workers) worker.forgetSkills();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#growTimer);
    clearTimeout(this.#shrinkTimer);
    const tasks = [...this.#urgent, ...this.#queue, ...[...this.#busy].map(({ task }) => task)];
    for (const task of tasks) task?.run.stop("disposed", "was stopped by disposal");
    for (const worker of this.#workers) worker.kill();
    await Promise.all(this.#exiting);
  }

  readonly #listener: WorkerListener = {
    free: (worker) => {
      this.#busy.delete(worker);
      worker.freeSince = performance.now();
      this.#idle.push(worker);
      this.#dispatch();
      if (this.#workers.size > this.#options.minSize) this.#watchIdle();
    },
    gone: (worker, startError) => {
      this.#busy.delete(worker);
      this.#workers.delete(worker);
      if (this.#idle.includes(worker)) this.#idle.splice(this.#idle.indexOf(worker), 1);
      this.#exiting.add(worker.exited);
      void worker.exited.then(() => this.#exiting.delete(worker.exited));
      if (startError === undefined) {
        this.warm();
        this.#dispatch();
      } else if (this.#busy.size === 0) {
        this.#failWaiting(startError);
      }
    },
  };

  #dispatch(): void {
    while (this.#idle.length > 0 && !this.#closed) {
      const queue = this.#urgent.size > 0 ? this.#urgent : this.#queue;
      const task = queue.values().next().value;
      if (!task || (queue === this.#queue && this.#busy.size >= this.#options.maxSize)) break;
      const worker = this.#idle.pop() as LuaWorker;
      queue.delete(task);
      this.#busy.add(worker);
      worker.start(task);
    }
    this.#watchLoad();
  }

  #watchLoad(): void {
    if (this.#growTimer || this.#closed) return;
    if (this.#busy.size + this.#queue.size + this.#urgent.size === 0) return;
    this.#growTimer = setTimeout(() => {
      this.#growTimer = undefined;
      this.#growTo(this.#wantedSize());
      this.#watchLoad();
    }, GROW_AFTER_MS).unref();
  }

  #wantedSize(): number {
    const soon = performance.now() + SPARE_LEAD_MS;
    const endangered = [...this.#busy].some(({ task }) => task && task.run.deadline < soon);
    const served = Math.min(this.#options.maxSize, this.#busy.size + this.#queue.size);
    return Math.max(served, this.#busy.size) + (endangered || this.#urgent.size > 0 ? 1 : 0);
  }

  #growTo(size: number): void {
    while (this.#workers.size < size && !this.#closed) {
      this.#workers.add(new LuaWorker(this.#environment, this.#listener));
    }
  }

  #watchIdle(): void {
    const oldest = this.#idle[0];
    if (this.#shrinkTimer || this.#closed || !oldest) return;
    const ttl = this.#options.idleTtlSecs * 1000;
    const shrink = () => {
      this.#shrinkTimer = undefined;
      for (const worker of [...this.#idle]) {
        if (this.#workers.size <= this.#options.minSize) return;
        if (performance.now() - worker.freeSince >= ttl) worker.kill();
      }
      this.#watchIdle();
    };
    const delay = Math.min(oldest.freeSince + ttl - performance.now(), MAX_DELAY_MS);
    this.#shrinkTimer = setTimeout(shrink, Math.max(delay, 1)).unref();
  }

  #failWaiting(cause: unknown): void {
    const error = new LuaSkillsError("unavailable", `Lua could not start: ${messageOf(cause)}`, {
      cause,
    });
    for (const queue of [this.#urgent, this.#queue]) {
      for (const task of queue) task.reject(error);
      queue.clear();
    }
  }
}

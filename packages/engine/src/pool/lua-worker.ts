import { SHARE_ENV, Worker } from "node:worker_threads";
import { errnoOf, fromErrorData, messageOf, toErrorData } from "@luaskills-ts/core";
import type { LuaModule } from "@luaskills-ts/vm";
import type { Run } from "../calls/run.js";
import type {
  FromWorker,
  Job,
  SkillReference,
  ToWorker,
  WorkerData,
  WorkerSettings,
} from "../protocol.js";
import type { Skill } from "../registry/skill.js";

export interface WorkerEnvironment {
  readonly settings: WorkerSettings;
  readonly workerUrl: URL;
  module(): Promise<LuaModule>;
  serve(service: string, input: unknown, run: Run, worker: LuaWorker): unknown;
}

export interface Task {
  readonly run: Run;
  job(worker: LuaWorker): Job;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export interface WorkerListener {
  /** It has started, or finished a task. */
  free(worker: LuaWorker): void;
  /** `startError` is set if it never became ready. */
  gone(worker: LuaWorker, startError: unknown): void;
}

/** The host's end of one worker thread, which does one task at a time. */
export class LuaWorker {
  /** Things on this thread that Lua holds handles to. They end with the worker. */
  readonly resources = new Map<number, { close(): void }>();
  readonly exited: Promise<unknown>;
  task: Task | undefined;
  freeSince = 0;
  readonly #thread: Worker;
  readonly #doorbell = new Int32Array(new SharedArrayBuffer(4));
  readonly #environment: WorkerEnvironment;
  readonly #listener: WorkerListener;
  #known = new WeakSet<Skill>();
  #outdated = false;
  #ready = false;
  #gone = false;

  constructor(environment: WorkerEnvironment, listener: WorkerListener) {
    this.#environment = environment;
    this.#listener = listener;
    const workerData: WorkerData = { settings: environment.settings, doorbell: this.#doorbell };
    this.#thread = new Worker(environment.workerUrl, {
      workerData,
      env: SHARE_ENV,
      // The host's own flags, such as `--import` or `--input-type`, would slow or break the start.
      execArgv: [],
      resourceLimits: { stackSizeMb: 16 },
    });
    this.exited = new Promise((resolve) => this.#thread.once("exit", resolve));
    this.#thread.on("message", (message: FromWorker) => this.#receive(message));
    this.#thread.on("error", (error) => this.#crash(error));
    this.#thread.on("exit", () => this.#crash(new Error("the worker exited")));
    this.#thread.unref();
    environment.module().then(
      (module) => this.#send({ type: "start", module }),
      (error: unknown) => this.#crash(error),
    );
  }

  start(task: Task): void {
    this.task = task;
    task.run.onStop = () => this.kill();
    if (this.#outdated) {
      this.#outdated = false;
      this.#known = new WeakSet();
      this.#send({ type: "job", job: task.job(this), forget: true });
    } else {
      this.#send({ type: "job", job: task.job(this) });
    }
  }

  /** How to name the skill in the next message. */
  refer(skill: Skill): SkillReference {
    if (this.#known.has(skill)) return skill.definition.key;
    this.#known.add(skill);
    return skill.definition;
  }

  /** Has it drop its skills and their VMs before its next task. */
  forgetSkills(): void {
    this.#outdated = true;
  }

  kill(startError?: unknown): void {
    if (this.#gone) return;
    this.#gone = true;
    void this.#thread.terminate();
    for (const resource of this.resources.values()) resource.close();
    this.#listener.gone(this, startError);
  }

  #crash(error: unknown): void {
    if (this.#gone) return;
    const code = errnoOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? "memory_limit" : "crashed";
    this.task?.run.stop(code, `lost its worker: ${messageOf(error)}`, error);
    this.kill(this.#ready ? undefined : error);
  }

  #send(message: ToWorker): void {
    this.#thread.postMessage(message);
    Atomics.add(this.#doorbell, 0, 1);
    Atomics.notify(this.#doorbell, 0);
  }

  #receive(message: FromWorker): void {
    const task = this.task;
    if (this.#gone) return;
    if (message.type === "ready") {
      this.#ready = true;
      this.#listener.free(this);
    } else if (task && message.type === "done") {
      this.task = undefined;
      task.run.onStop = undefined;
      if (message.error) task.reject(fromErrorData(message.error));
      else task.resolve(message.value);
      this.#listener.free(this);
    } else if (task && message.type === "notice") {
      this.#environment.serve(message.service, message.input, task.run, this);
    } else if (task && message.type === "request") {
      void this.#answer(message.service, message.input, task.run);
    }
  }

  async #answer(service: string, input: unknown, run: Run): Promise<void> {
    try {
      this.#send({
        type: "reply",
        value: await this.#environment.serve(service, input, run, this),
      });
    } catch (error) {
      this.#send({ type: "reply", error: toErrorData(error, "lua_error") });
    }
  }
}

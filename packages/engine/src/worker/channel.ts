import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { fromErrorData } from "@luaskills-ts/core";
import { Patience } from "../patience.js";
import {
  CLAIMED,
  DOORBELL,
  type FromWorker,
  type Job,
  type JobMessage,
  type ToWorker,
} from "../protocol.js";
import type { Services } from "../services/table.js";

/** After this many notices in a row the worker waits, so that it cannot flood the host's loop. */
const NOTICE_BURST = 32;

type Input<Name extends keyof Services> = Parameters<Services[Name]>[0];
type Output<Name extends keyof Services> = Awaited<ReturnType<Services[Name]>>;

/** The worker's end. It blocks instead of using promises, so Lua can wait anywhere. */
export class Channel {
  readonly #port: MessagePort;
  readonly #shared: Int32Array;
  readonly #patience = new Patience();
  #notices = 0;
  /** Sees every job, also one that is never run: what it says about skills still counts. */
  onJob: (message: JobMessage) => void = () => {};

  constructor(port: MessagePort, shared: Int32Array) {
    this.#port = port;
    this.#shared = shared;
  }

  send(message: FromWorker): void {
    this.#port.postMessage(message);
  }

  /** Waits for a message of one type. Jobs that arrive meanwhile have been taken back. */
  receive<Type extends ToWorker["type"]>(type: Type): Extract<ToWorker, { type: Type }> {
    for (;;) {
      const rings = Atomics.load(this.#shared, DOORBELL);
      const message: ToWorker | undefined = receiveMessageOnPort(this.#port)?.message;
      if (message?.type === "job") this.onJob(message);
      if (message?.type === type) return message as Extract<ToWorker, { type: Type }>;
      if (!message) this.#waitForRing(rings);
    }
  }

  #waitForRing(rings: number): void {
    const silent = () => Atomics.load(this.#shared, DOORBELL) === rings;
    const awakeUntil = this.#patience.begin();
    while (silent() && performance.now() < awakeUntil);
    if (awakeUntil > 0) this.#patience.end(!silent());
    Atomics.wait(this.#shared, DOORBELL, rings);
  }

  /** Waits for a job that the host has not taken back, and makes it too late for that. */
  claimJob(): Job {
    for (;;) {
      const { number, job } = this.receive("job");
      const previous = (number - 1) | 0;
      if (Atomics.compareExchange(this.#shared, CLAIMED, previous, number) === previous) return job;
    }
  }

  request<Name extends keyof Services>(service: Name, input: Input<Name>): Output<Name> {
    this.send({ type: "request", service, input });
    this.#notices = 0;
    const reply = this.receive("reply");
    if (reply.error) throw fromErrorData(reply.error);
    return reply.value as Output<Name>;
  }

  notify<Name extends keyof Services>(service: Name, input: Input<Name>): void {
    this.send({ type: "notice", service, input });
    if (++this.#notices >= NOTICE_BURST) this.request("sync", undefined);
  }
}

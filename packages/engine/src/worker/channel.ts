import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { fromErrorData } from "@luaskills-ts/core";
import type { FromWorker, ToWorker } from "../protocol.js";
import type { Services } from "../services/table.js";

/** After this many notices in a row the worker waits, so that it cannot flood the host's loop. */
const NOTICE_BURST = 32;

type Input<Name extends keyof Services> = Parameters<Services[Name]>[0];
type Output<Name extends keyof Services> = Awaited<ReturnType<Services[Name]>>;

/** The worker's end. It blocks instead of using promises, so Lua can wait anywhere. */
export class Channel {
  readonly #port: MessagePort;
  readonly #doorbell: Int32Array;
  #notices = 0;

  constructor(port: MessagePort, doorbell: Int32Array) {
    this.#port = port;
    this.#doorbell = doorbell;
  }

  send(message: FromWorker): void {
    this.#port.postMessage(message);
  }

  receive(): ToWorker {
    this.#notices = 0;
    for (;;) {
      const rings = Atomics.load(this.#doorbell, 0);
      const received = receiveMessageOnPort(this.#port);
      if (received) return received.message;
      Atomics.wait(this.#doorbell, 0, rings);
    }
  }

  request<Name extends keyof Services>(service: Name, input: Input<Name>): Output<Name> {
    this.send({ type: "request", service, input });
    const reply = this.receive();
    if (reply.type !== "reply") throw new Error(`expected a reply, not a ${reply.type}`);
    if (reply.error) throw fromErrorData(reply.error);
    return reply.value as Output<Name>;
  }

  notify<Name extends keyof Services>(service: Name, input: Input<Name>): void {
    this.send({ type: "notice", service, input });
    if (++this.#notices >= NOTICE_BURST) this.request("sync", undefined);
  }
}

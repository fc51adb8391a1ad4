import type { ModuleEnvironment } from "@luaskills-ts/core";
import type { NativeReply, Operation } from "./protocol.js";
import type { Operands } from "./values.js";

/** One VM's way to its native process. */
export class Native {
  errno = 0;
  readonly #vm = crypto.randomUUID();
  readonly #environment: ModuleEnvironment;

  constructor(environment: ModuleEnvironment) {
    this.#environment = environment;
  }

  run({ owners }: Operands, operation: Operation) {
    const request = { vm: this.#vm, cwd: this.#environment.cwd(), owners, operation };
    return this.#environment.request("ffi.run", request) as NativeReply & { owner: number };
  }
}

import { LuaSkillsError, type ModuleCallScope, type Value } from "@luaskills-ts/core";
import type { Launch, NativeProcess } from "./process.js";
import type { NativeRequest, Operation } from "./protocol.js";

/**
 * Gives each VM of each skill a process. Its pointers then stay good between calls, and a crash
 * cannot reach a call that runs in another worker.
 */
export class NativePool {
  readonly #launch: Launch;
  readonly #size: number;
  /** The least recently used comes first. */
  readonly #byOwner = new Map<string, NativeProcess>();
  /** Includes those that were killed and have yet to exit. */
  readonly #running = new Set<NativeProcess>();
  /** Those that a call under way has used. */
  readonly #leased = new Set<NativeProcess>();
  #lastId = 0;

  constructor(launch: Launch, size: number) {
    this.#launch = launch;
    this.#size = size;
  }

  async run(input: Value, scope: ModuleCallScope): Promise<Value> {
    scope.guard.native();
    const { NativeProcess } = await import("./process.js");
    scope.signal.throwIfAborted();
    const { vm, cwd, owners, operation } = input as NativeRequest;
    const key = `${scope.skillId} ${vm}`;
    const found = this.#byOwner.get(key);
    const current = found?.alive ? found : undefined;
    if (owners.some((owner) => owner !== current?.id)) {
      throw new LuaSkillsError(
        "crashed",
        "ffi: the pointer belongs to a native process that has ended",
      );
    }
    const child = current ?? this.#watch(key, new NativeProcess(++this.#lastId, this.#launch, cwd));
    this.#lease(key, child, scope);
    const request = { operation, maxBytes: scope.outputBytes };
    const reply = await child.request(request, describe(operation), scope.signal);
    if ("value" in reply) return { ...reply, owner: child.id };
    throw new LuaSkillsError(reply.code, `ffi: ${describe(operation)} failed: ${reply.message}`);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running].map((child) => child.kill()));
  }

  #watch(key: string, child: NativeProcess): NativeProcess {
    this.#running.add(child);
    void child.ended.then(() => {
      this.#running.delete(child);
      if (this.#byOwner.get(key) === child) this.#byOwner.delete(key);
    });
    return child;
  }

  #lease(key: string, child: NativeProcess, scope: ModuleCallScope): void {
    if (this.#leased.has(child)) return;
    this.#leased.add(child);
    this.#byOwner.delete(key);
    this.#byOwner.set(key, child);
    scope.defer(() => {
      this.#leased.delete(child);
      this.#trim();
    });
  }

  /** Nobody says when a VM is dropped, so its process waits here until others push it out. */
  #trim(): void {
    for (const [key, child] of this.#byOwner) {
      if (this.#byOwner.size <= this.#size) return;
      if (this.#leased.has(child)) continue;
      this.#byOwner.delete(key);
      void child.kill();
    }
  }
}

function describe(operation: Operation): string {
  if (operation.op === "call") return `the call of '${operation.name}'`;
  return operation.op === "load" ? `the load of '${operation.library}'` : "a memory access";
}

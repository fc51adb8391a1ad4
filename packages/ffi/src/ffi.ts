import { LuaSkillsError, type Value } from "@luaskills-ts/core";
import {
  CALLBACK_NAMES,
  type Callback,
  type CallbackName,
  type CallbackSlots,
  type Envelope,
  type Ffi,
  type FfiCallOptions,
  type FfiOptions,
} from "./api.js";
import { decode } from "./decode.js";
import { toFailure } from "./envelope.js";
import { type EngineId, Engines } from "./hosting/engines.js";
import { OPERATIONS } from "./operations/table.js";

export function createFfi(options: FfiOptions = {}): Ffi {
  return new Dispatcher(options);
}

class Dispatcher implements Ffi {
  readonly #slots: CallbackSlots = {};
  readonly #engines: Engines;
  /** By origin: the engines that a call under way is inside, through the calls around it too. */
  readonly #entered = new Map<unknown, readonly EngineId[]>();
  #disposed = false;

  constructor(options: FfiOptions) {
    this.#engines = new Engines(options, this.#slots);
  }

  async call(name: string, request: unknown = {}, options: FfiCallOptions = {}): Promise<Envelope> {
    try {
      return { ok: true, result: await this.#run(name, request, options) };
    } catch (error) {
      return toFailure(error);
    } finally {
      this.#entered.delete(options.origin);
    }
  }

  setCallback(name: CallbackName, callback: Callback | undefined): void {
    if (!CALLBACK_NAMES.includes(name)) {
      throw new LuaSkillsError("invalid_argument", `'${name}' is not a callback`);
    }
    this.#slots[name] = callback;
  }

  dispose(): Promise<void> {
    this.#disposed = true;
    return this.#engines.dispose();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  #run(name: string, request: unknown, options: FfiCallOptions): Value | Promise<Value> {
    if (this.#disposed) throw new LuaSkillsError("disposed", "the FFI has been disposed");
    const operation = OPERATIONS.get(name);
    if (!operation) throw new LuaSkillsError("not_found", `unknown operation '${name}'`);
    return operation.run(decode(name, operation.request, request) as never, {
      ...options,
      engines: this.#engines,
      slots: this.#slots,
      enter: (id) => this.#enter(id, options),
    });
  }

  /** The outer call holds a worker, so the inner one could wait for it for ever. */
  #enter(id: EngineId, { origin, parent }: FfiCallOptions): void {
    const outer = this.#entered.get(parent) ?? [];
    if (outer.includes(id) && this.#engines.has(id)) {
      const message = `FFI engine ${id} does not allow reentrant access from its own callback`;
      throw new LuaSkillsError("reentrant_call", message);
    }
    if (origin !== undefined) this.#entered.set(origin, [...outer, id]);
  }
}

import type { CommandResult, LuaSystem } from "../types.js";
import { type Device, NO_BYTES } from "./devices.js";
import { LuaFile } from "./file.js";

/** The files 1 to 3 are `io.stdin`, `io.stdout` and `io.stderr`. */
export const STANDARD_FILES = 3;

/** One VM's files. Lua holds only their numbers, which are never reused. */
export class OpenFiles {
  readonly #system: LuaSystem;
  readonly #standard: readonly LuaFile[];
  readonly #open = new Map<number, { readonly file: LuaFile; readonly closed: () => void }>();

  constructor(system: LuaSystem) {
    this.#system = system;
    const output = (stream: "stdout" | "stderr") =>
      new LuaFile({ write: (bytes) => system.write(stream, bytes) });
    this.#standard = [new LuaFile({ read: () => NO_BYTES }), output("stdout"), output("stderr")];
  }

  get(id: number): LuaFile | undefined {
    return this.#open.get(id)?.file ?? this.#standard[id - 1];
  }

  /** `open` runs only once the system has allowed one more file. */
  add(id: number, open: () => Device): void {
    const closed = this.#system.opening();
    try {
      this.#open.set(id, { file: new LuaFile(open()), closed });
    } catch (error) {
      closed();
      throw error;
    }
  }

  close(id: number): CommandResult | undefined {
    return this.#end(id, (file) => file.close());
  }

  flushAll(): void {
    this.#each((id) => this.get(id)?.flush());
  }

  closeAll(): void {
    this.#each((id) => this.#end(id, (file) => file.abandon()));
  }

  #end<T>(id: number, end: (file: LuaFile) => T): T | undefined {
    const entry = this.#open.get(id);
    this.#open.delete(id);
    try {
      return entry && end(entry.file);
    } finally {
      entry?.closed();
    }
  }

  #each(action: (id: number) => void): void {
    for (const id of this.#open.keys()) {
      try {
        action(id);
      } catch {
        // As in C: no code is waiting for this file's result, and the others must go on.
      }
    }
  }
}

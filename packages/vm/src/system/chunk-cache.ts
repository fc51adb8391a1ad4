import { type Stats, statSync } from "node:fs";
import { DUMP } from "../functions.js";
import { skipPreamble } from "../source.js";
import { LuaError } from "../types.js";
import type { Vm } from "../vm.js";
import { openDisk } from "./devices.js";
import { LuaFile } from "./file.js";

export interface Chunk {
  readonly version: number;
  /** Bytecode of a function that takes an environment and returns the file's function. */
  readonly code: Uint8Array;
}

interface Entry extends Chunk {
  readonly source: Uint8Array;
  /** Undefined while the file is so new that an edit might not change its times. */
  stats: Stats | undefined;
}

const MAX_BYTES = 32 * 2 ** 20;
const ENTRY_BYTES = 512;
/** The coarsest clock of a common file system. */
const SETTLE_MS = 2000;

// On the file's first line, so that line numbers hold.
const OPENING = Buffer.from("local _ENV = ... return function(...) ");
const CLOSING = Buffer.from("\nend");

/**
 * Compiled files, shared by an image's VMs. They are compiled in a VM that never runs them, because
 * bytecode from a skill's own heap could be anything.
 */
export class ChunkCache {
  readonly #createCompiler: () => Vm;
  /** The least recently used come first. */
  readonly #entries = new Map<string, Entry>();
  #compiler: Vm | undefined;
  #bytes = 0;
  #version = 0;

  constructor(createCompiler: () => Vm) {
    this.#createCompiler = createCompiler;
  }

  /** Gives the chunk, or the message of its syntax error. Messages call the file `name`. */
  get(path: string, name: string, maxBytes: number): Chunk | string {
    const key = `${name}\0${path}`;
    const stats = statSync(path);
    let entry = this.#entries.get(key);
    if (!entry?.stats || !isSame(entry.stats, stats)) {
      const settled = Date.now() - stats.ctimeMs > SETTLE_MS;
      const source = readSource(path, maxBytes);
      if (!entry || Buffer.compare(entry.source, source) !== 0) {
        const code = this.#compile(skipPreamble(source), `@${name}`, maxBytes);
        if (typeof code === "string") return code;
        entry = { version: ++this.#version, code, source, stats: undefined };
      }
      entry.stats = settled ? stats : undefined;
    }
    this.#remember(key, entry);
    return entry;
  }

  #remember(key: string, entry: Entry): void {
    this.#forget(key);
    this.#entries.set(key, entry);
    this.#bytes += sizeOf(entry);
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#forget(oldest);
    }
  }

  #forget(key: string): void {
    const entry = this.#entries.get(key);
    if (entry) this.#bytes -= sizeOf(entry);
    this.#entries.delete(key);
  }

  #compile(source: Uint8Array, name: string, maxBytes: number): Uint8Array | string {
    this.#compiler ??= this.#createCompiler();
    const vm = this.#compiler;
    vm.memoryLimitBytes = maxBytes;
    try {
      const factory = loadFactory(vm, source, name);
      return vm.call(DUMP, [factory], (results) => results.bytes(0) as Uint8Array);
    } catch (error) {
      if (error instanceof LuaError && error.kind !== "memory") return error.message;
      throw error;
    } finally {
      vm.reset();
    }
  }
}

function loadFactory(vm: Vm, source: Uint8Array, name: string) {
  try {
    return vm.runtime.load(Buffer.concat([OPENING, source, CLOSING]), name);
  } catch (error) {
    // The file alone gives the message that its author expects.
    vm.runtime.load(source, name);
    throw error;
  }
}

function readSource(path: string, maxBytes: number): Uint8Array {
  const file = new LuaFile(openDisk(path, "r"));
  try {
    return file.read(Number.POSITIVE_INFINITY, maxBytes);
  } finally {
    file.close();
  }
}

function isSame(a: Stats, b: Stats): boolean {
  return a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino;
}

function sizeOf(entry: Entry): number {
  return ENTRY_BYTES + entry.code.length + entry.source.length;
}

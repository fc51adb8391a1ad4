import { closeSync, constants, fstatSync, openSync, readSync, writeSync } from "node:fs";
import { OUT_OF_MEMORY } from "../failures.js";
import { type CommandResult, LuaError, type LuaSystem } from "../types.js";

/** What a Lua file reads and writes. A missing method is an operation that it does not allow. */
export interface Device {
  /** Empty at the end. */
  read?(position: number): Uint8Array;
  write?(bytes: Uint8Array, position: number): void;
  /** Only a device with a size can seek. */
  size?(): number;
  close?(): CommandResult | undefined;
  /** Closing it does the work, so it is dropped instead when its VM goes. */
  readonly runsOnClose?: boolean;
  readonly appends?: boolean;
  readonly buffered?: boolean;
}

export const BLOCK_BYTES = 65_536;
export const NO_BYTES = Buffer.alloc(0);

const { O_APPEND, O_CREAT, O_EXCL, O_NOCTTY, O_NONBLOCK, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY } =
  constants;

/** A thread that waits on a FIFO or a terminal cannot be stopped, so nothing may wait. */
const NEVER_WAIT = O_NONBLOCK | O_NOCTTY;
const CREATION: Record<string, number> = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND };

/** `mode` is C's, such as `r+b`. An `x` in it asks for a new, private file. */
export function openDisk(path: string, mode: string): Device {
  const reads = mode.startsWith("r") || mode.includes("+");
  const writes = !mode.startsWith("r") || mode.includes("+");
  const access = reads && writes ? O_RDWR : writes ? O_WRONLY : O_RDONLY;
  const flags = access | (CREATION[mode.charAt(0)] ?? 0) | NEVER_WAIT;
  const fd = mode.includes("x") ? openSync(path, flags | O_EXCL, 0o600) : openSync(path, flags);
  const seekable = fstatSync(fd).isFile();
  const appends = mode.startsWith("a");
  let block: Buffer | undefined;

  function read(position: number): Uint8Array {
    block ??= Buffer.allocUnsafe(BLOCK_BYTES);
    return Buffer.from(
      block.subarray(0, readSync(fd, block, 0, BLOCK_BYTES, seekable ? position : null)),
    );
  }

  function write(bytes: Uint8Array, position: number): void {
    for (let done = 0; done < bytes.length; ) {
      const at = seekable && !appends ? position + done : null;
      done += writeSync(fd, bytes, done, bytes.length - done, at);
    }
  }

  return {
    read: reads ? read : undefined,
    write: writes ? write : undefined,
    size: seekable ? () => fstatSync(fd).size : undefined,
    close: () => void closeSync(fd),
    appends,
    buffered: true,
  };
}

/** Runs a command to its end, and then serves its output. */
export function readPipe(system: LuaSystem, command: string): Device {
  const result = system.shell(command, { capture: true });
  return {
    read: (position) => result.stdout.subarray(position, position + BLOCK_BYTES),
    close: () => result,
  };
}

/** Gathers a command's input, and runs it on close. */
export function writePipe(system: LuaSystem, command: string, maxBytes: number): Device {
  system.allowShell?.();
  const input: Uint8Array[] = [];
  return {
    write(bytes, position) {
      if (position + bytes.length > maxBytes) throw new LuaError("memory", OUT_OF_MEMORY);
      input.push(new Uint8Array(bytes));
    },
    close: () => system.shell(command, { capture: false, stdin: Buffer.concat(input) }),
    runsOnClose: true,
    buffered: true,
  };
}

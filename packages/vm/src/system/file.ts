import { OUT_OF_MEMORY } from "../failures.js";
import { type CommandResult, LuaError } from "../types.js";
import { BLOCK_BYTES, type Device, NO_BYTES } from "./devices.js";
import { osError } from "./os-error.js";

const NEWLINE = 0x0a;
const MAX_NUMERAL = 200;
/** As much of a numeral as can begin one, which is how far C reads. */
const NUMERAL = /^[+-]?(0x[\da-f]*\.?[\da-f]*(p[+-]?\d*)?|(\d+\.?\d*|\.\d+)(e[+-]?\d*)?|\.?)/i;

/** Buffered reading and writing, as C's `FILE` does it. */
export class LuaFile {
  readonly #device: Device;
  /** Where Lua is in the file. */
  #position = 0;
  /** Read ahead of the position. */
  #ahead: Uint8Array = NO_BYTES;
  /** Written before the position, but not yet to the device. */
  #pending: Buffer | undefined;
  #pendingBytes = 0;
  #buffered: boolean;

  constructor(device: Device) {
    this.#device = device;
    this.#buffered = device.buffered ?? false;
  }

  get buffered(): boolean {
    return this.#buffered;
  }

  /** Reads up to `count` bytes, and fails past `maxBytes`. */
  read(count: number, maxBytes: number): Uint8Array {
    return this.#gather(maxBytes, (ahead, size) =>
      size + ahead.length >= count ? count - size : -1,
    );
  }

  /** Includes the line break, so it is empty only at the end. */
  readLine(maxBytes: number): Uint8Array {
    return this.#gather(maxBytes, (ahead) => ahead.indexOf(NEWLINE) + 1 || -1);
  }

  readNumeral(): string {
    while (this.#fill() && /\s/.test(String.fromCharCode(this.#ahead[0] ?? 0))) this.#take(1);
    if (this.#ahead.length < MAX_NUMERAL) this.#ahead = Buffer.concat([this.#ahead, this.#next()]);
    const { buffer, byteOffset, length } = this.#ahead;
    const text = Buffer.from(buffer, byteOffset, Math.min(length, MAX_NUMERAL)).toString("latin1");
    const numeral = NUMERAL.exec(text)?.[0] ?? "";
    this.#take(numeral.length);
    return numeral;
  }

  atEnd(): boolean {
    return !this.#fill();
  }

  write(bytes: Uint8Array): void {
    const device = this.#device;
    if (!device.write) throw osError("EBADF");
    this.#ahead = NO_BYTES;
    if (this.#pendingBytes + bytes.length > BLOCK_BYTES) this.flush();
    if (device.appends && this.#pendingBytes === 0) this.#position = device.size?.() ?? 0;
    if (this.#buffered && bytes.length < BLOCK_BYTES) {
      this.#pending ??= Buffer.allocUnsafe(BLOCK_BYTES);
      this.#pending.set(bytes, this.#pendingBytes);
      this.#pendingBytes += bytes.length;
    } else {
      device.write(bytes, this.#position);
    }
    this.#position += bytes.length;
  }

  flush(): void {
    const size = this.#pendingBytes;
    if (!this.#pending || size === 0) return;
    this.#pendingBytes = 0;
    this.#device.write?.(this.#pending.subarray(0, size), this.#position - size);
  }

  setBuffered(buffered: boolean): void {
    this.flush();
    this.#buffered = buffered && (this.#device.buffered ?? false);
  }

  seek(whence: "set" | "cur" | "end", offset: number): number {
    if (!this.#device.size) throw osError("ESPIPE");
    this.flush();
    const base = whence === "end" ? this.#device.size() : whence === "cur" ? this.#position : 0;
    if (base + offset < 0 || !Number.isSafeInteger(base + offset)) throw osError("EINVAL");
    this.#ahead = NO_BYTES;
    this.#position = base + offset;
    return this.#position;
  }

  /** A pipe gives its command's result. */
  close(): CommandResult | undefined {
    try {
      this.flush();
    } catch (error) {
      this.#device.close?.();
      throw error;
    }
    return this.#device.close?.();
  }

  /** Ends it without Lua, which may by now be running under somebody else's rights. */
  abandon(): void {
    if (!this.#device.runsOnClose) this.close();
  }

  /** Takes blocks until `end` finds where to stop in one. It returns -1 to go on. */
  #gather(maxBytes: number, end: (ahead: Uint8Array, size: number) => number): Uint8Array {
    const parts: Uint8Array[] = [];
    for (let size = 0; this.#fill(); ) {
      const stop = end(this.#ahead, size);
      const part = this.#take(stop < 0 ? this.#ahead.length : stop);
      if (stop >= 0 && size === 0) return part;
      parts.push(part);
      size += part.length;
      if (size > maxBytes) throw new LuaError("memory", OUT_OF_MEMORY);
      if (stop >= 0) break;
    }
    return Buffer.concat(parts);
  }

  #take(count: number): Uint8Array {
    const bytes = this.#ahead.subarray(0, count);
    this.#ahead = this.#ahead.subarray(count);
    this.#position += count;
    return bytes;
  }

  #fill(): boolean {
    if (this.#ahead.length === 0) this.#ahead = this.#next();
    return this.#ahead.length > 0;
  }

  #next(): Uint8Array {
    if (!this.#device.read) throw osError("EBADF");
    this.flush();
    return this.#device.read(this.#position + this.#ahead.length);
  }
}

import { Worker } from "node:worker_threads";
import koffi from "koffi";
import type { ChildReply, ChildRequest, NativeReply, Operation } from "./protocol.js";

/** A result may point into a string argument, as `strchr`'s does, so the latest ones are kept. */
const KEPT_STRINGS = 64;

type Native = ReturnType<ReturnType<typeof koffi.load>["func"]>;

class TooLarge extends Error {}

new Worker(new URL("./ffi-watchdog.js", import.meta.url));
// As much stack as a main thread has, since parsers recurse deeply.
koffi.config({ sync_stack_size: 8 * 1024 * 1024 });

const runtime = koffi.load(process.platform === "win32" ? "ucrtbase.dll" : null);
const calloc = runtime.func("void *calloc(size_t, size_t)");
const free = runtime.func("void free(void *)");
const strnlen = runtime.func("size_t strnlen(void *, size_t)");
const libraries = new Map([["", runtime]]);
const functions = new Map<string, Native>();
const strings: Buffer[] = [];

function library(path: string) {
  const loaded = libraries.get(path) ?? koffi.load(path);
  libraries.set(path, loaded);
  return loaded;
}

function terminated(bytes: Uint8Array): Buffer {
  const string = Buffer.alloc(bytes.length + 1);
  string.set(bytes);
  if (strings.push(string) > KEPT_STRINGS) strings.shift();
  return string;
}

function call(operation: Operation & { op: "call" }) {
  const { name, result, parameters, extra, values } = operation;
  const types = extra ? [...parameters, "..."] : parameters;
  const key = JSON.stringify([operation.library, name, result, types]);
  const native = functions.get(key) ?? library(operation.library).func(name, result, types);
  functions.set(key, native);
  const args = values.flatMap((value, index) => {
    const argument = value instanceof Uint8Array ? terminated(value) : value;
    return index < parameters.length ? [argument] : [extra?.[index - parameters.length], argument];
  });
  return native(...args);
}

function read(address: bigint, length: number | null, maxBytes: number): Uint8Array {
  const most = Math.min(maxBytes, 2 ** 31 - 1);
  const size = length ?? Number(strnlen(address, most + 1));
  if (size > most)
    throw new TooLarge(`the string is larger than the output limit of ${most} bytes`);
  return size === 0 ? new Uint8Array() : new Uint8Array(koffi.view(address, size)).slice();
}

function run({ operation, maxBytes }: ChildRequest): NativeReply["value"] | undefined {
  switch (operation.op) {
    case "load":
      return void library(operation.library);
    case "call":
      return call(operation);
    case "get":
      return koffi.decode(operation.address, operation.type);
    case "set":
      return void koffi.encode(operation.address, operation.type, operation.value);
    case "allocate":
      return calloc(Math.max(operation.size, 1), 1);
    case "free":
      return free(operation.address);
    case "read":
      return read(operation.address, operation.length, maxBytes);
    case "write":
      return void new Uint8Array(koffi.view(operation.address, operation.bytes.length)).set(
        operation.bytes,
      );
  }
}

function answer(request: ChildRequest): ChildReply {
  try {
    return { value: run(request) ?? null, errno: koffi.errno() };
  } catch (error) {
    const code = error instanceof TooLarge ? "output_limit" : "invalid_argument";
    return { code, message: (error as Error).message };
  }
}

process.on("message", (request: ChildRequest) => process.send?.(answer(request)));

import { isUtf8 } from "node:buffer";
import { openSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { type LuaInput, LuaReturn } from "@luaskills-ts/vm";
import { asBuffer, decode, type Encoding } from "../../encodings.js";
import { OPEN_FLAGS, type OpenMode, openFile, readWhole, writeWhole } from "../files.js";
import { shellCommand } from "../shells.js";
import type { WorkerState } from "../state.js";
import { tempDirOf } from "../system.js";
import { type Arguments, asPositive, bind, optional, typeName } from "./arguments.js";
import { fileStore, ManagedFile, outputStore } from "./managed-file.js";
import { asEncoding } from "./process-spec.js";
import { plainNumber } from "./runtime.js";

const POPEN_TIMEOUT_MS = 60_000;

/** The arguments after the handle, as one piece. Without an encoding the bytes stay as they are. */
export function writtenBytes({ values }: Arguments, encoding: Encoding | undefined): Uint8Array {
  const pieces = Array.from({ length: values.count - 1 }, (_, offset) => {
    const index = offset + 1;
    const number = values.number(index);
    if (number !== undefined) return Buffer.from(plainNumber(number));
    if (values.type(index) === "boolean") return Buffer.from(String(values.truthy(index)));
    const bytes = values.bytes(index);
    if (!bytes) throw new Error(`cannot write a ${typeName(values, index)} value`);
    if (!encoding || encoding.label === "utf-8") return bytes;
    if (!isUtf8(bytes))
      throw new Error("text must be a valid UTF-8 string; use binary mode for bytes");
    return encoding.encode(asBuffer(bytes).toString());
  });
  return Buffer.concat(pieces);
}

/** `opts` is nil, a label or `{encoding}`. */
function encodingAt(state: WorkerState, args: Arguments, index: number): Encoding {
  if (args.values.type(index) === "string") return asEncoding(args.value(index), "encoding");
  return optional(args.options(index), "encoding", asEncoding) ?? state.defaultEncoding;
}

/** The members of `vulcan.io` that need no handle. */
export function ioNamespace(state: WorkerState) {
  const writing = (mode: "w" | "a") => (args: Arguments) => {
    const path = state.guard.path("write", args.path(0, "path"));
    writeWhole(path, mode, encodingAt(state, args, 2).encode(args.text(1, "content")));
    return true;
  };
  return bind(state, "vulcan.io", {
    read_text(args) {
      const path = state.guard.path("read", args.path(0, "path"));
      return decode(readWhole(path, state.current.limits.memoryBytes), encodingAt(state, args, 1));
    },
    write_text: writing("w"),
    append_text: writing("a"),
  });
}

/** The functions that return a handle's id, which the prelude wraps as an object. */
export function fileOpeners(state: WorkerState) {
  return bind(state, "vulcan.io", {
    open(args) {
      const written = args.isNil(1) ? "r" : args.text(1, "mode");
      const mode = written.trim().replace("b", "") as OpenMode;
      if (!Object.hasOwn(OPEN_FLAGS, mode)) throw new Error(`unsupported mode '${written}'`);
      const encoding = written.includes("b") ? undefined : encodingAt(state, args, 2);
      const path = state.guard.path(mode === "r" ? "read" : "write", args.path(0, "path"));
      return state.openHandle(
        () => new ManagedFile(fileStore(openFile(path, mode)), mode, encoding),
      );
    },
    popen(args) {
      const command = args.name(0, "command");
      const at = args.values.type(1) === "table" ? 1 : 2;
      const mode = at === 1 || args.isNil(1) ? "r" : args.text(1, "mode");
      if (mode !== "r" && mode !== "rb")
        throw new Error(`unsupported mode '${mode}': only r and rb`);
      const encoding = mode === "rb" ? undefined : encodingAt(state, args, at);
      const options = args.values.type(at) === "table" ? args.options(at) : {};
      const timeoutMs = optional(options, "timeout_ms", asPositive) ?? POPEN_TIMEOUT_MS;
      return state.openHandle(() => {
        const outcome = state.channel.request("process.exec", {
          ...shellCommand(command),
          timeoutMs,
        });
        if (outcome.spawnError) throw new Error(`failed to spawn process: ${outcome.spawnError}`);
        if (outcome.timedOut) throw new Error(`timed out after ${timeoutMs} ms`);
        return new ManagedFile(
          outputStore(asBuffer(outcome.stdout), outcome.code === 0),
          "r",
          encoding,
        );
      });
    },
    tmpfile: () =>
      state.openHandle(() => {
        const path = join(tempDirOf(state), `luaskills-${crypto.randomUUID()}`);
        const store = fileStore(openSync(path, "wx+", 0o600));
        // Without a name, the file goes when its descriptor does, even if the worker is killed.
        unlinkSync(path);
        return new ManagedFile(store, "w+", state.defaultEncoding);
      }),
  });
}

function readOne(file: ManagedFile, args: Arguments, index: number, maxBytes: number): LuaInput {
  const text = (bytes: Buffer) => (file.encoding ? decode(bytes, file.encoding) : bytes);
  const count = args.values.number(index);
  if (count !== undefined) {
    if (!Number.isInteger(count) || count < 0)
      throw new Error("the count must be a whole number, 0 or more");
    const bytes = file.read(count, maxBytes);
    return count > 0 && bytes.length === 0 ? null : text(bytes);
  }
  const format = args.isNil(index) ? "l" : args.text(index, "format").replace(/^\*/, "");
  if (format === "a" || format === "all") return text(file.read(Infinity, maxBytes));
  if (format !== "l" && format !== "line")
    throw new Error(`unsupported format '${format}': use l, a or a count`);
  const line = file.readLine(maxBytes);
  return line ? text(line) : null;
}

/** The methods of a handle. Each takes its id first. */
export function fileMethods(state: WorkerState) {
  const fileOf = ({ values }: Arguments) => {
    const handle = state.current.instance.get(values.number(0));
    if (handle instanceof ManagedFile) return handle;
    throw new Error("the file is closed");
  };
  return bind(state, "file", {
    read(args) {
      const file = fileOf(args);
      const length = Math.max(1, args.values.count - 1);
      const { memoryBytes } = state.current.limits;
      return new LuaReturn(
        Array.from({ length }, (_, offset) => readOne(file, args, offset + 1, memoryBytes)),
      );
    },
    write(args) {
      const file = fileOf(args);
      file.write(writtenBytes(args, file.encoding));
      return true;
    },
    seek: (args) =>
      fileOf(args).seek(
        args.isNil(1) ? "cur" : args.text(1, "whence"),
        Math.trunc(args.values.number(2) ?? 0),
      ),
    flush: (args) => Boolean(fileOf(args)),
    close(args) {
      const file = fileOf(args);
      state.current.instance.remove(args.values.number(0));
      return file.close();
    },
  });
}

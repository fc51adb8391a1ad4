import { type CommandResult, LuaReturn } from "../types.js";

/** The C library's words, where libuv's differ. */
const MESSAGES: Record<string, string> = {
  EBADF: "Bad file descriptor",
  EEXIST: "File exists",
  EINVAL: "Invalid argument",
  EISDIR: "Is a directory",
  ELOOP: "Too many levels of symbolic links",
  ENAMETOOLONG: "File name too long",
  ESPIPE: "Illegal seek",
  EXDEV: "Invalid cross-device link",
};

export function osError(code: "EBADF" | "EINVAL" | "EISDIR" | "ESPIPE"): Error {
  return Object.assign(new Error(code), { code, syscall: "io" });
}

/** Runs `action`, and gives Lua's `nil, message, errno` when the operating system refuses it. */
export function orFailure<T>(action: () => T, path?: string): T | LuaReturn {
  try {
    return action();
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    const words = MESSAGES[code] ?? /^\w+: ([^,]+)/.exec(message)?.[1] ?? code;
    const reason = words.charAt(0).toUpperCase() + words.slice(1);
    const numbers: Record<string, number> = process.getBuiltinModule("node:os").constants.errno;
    return new LuaReturn([
      null,
      path === undefined ? reason : `${path}: ${reason}`,
      numbers[code] ?? 0,
    ]);
  }
}

export function commandStatus({ code, signal }: CommandResult): LuaReturn {
  if (code === null) return new LuaReturn([null, "signal", signal]);
  return new LuaReturn([code === 0 || null, "exit", code]);
}

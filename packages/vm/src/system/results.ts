import { type CommandResult, LuaReturn } from "../types.js";
import { explainOsError } from "./os-error.js";

/** Runs `action`, and gives Lua's `nil, message, errno` when the operating system refuses it. */
export function orFailure<T>(action: () => T, path?: string): T | LuaReturn {
  try {
    return action();
  } catch (error) {
    const refusal = explainOsError(error);
    if (!refusal) throw error;
    const { reason, errno } = refusal;
    return new LuaReturn([null, path === undefined ? reason : `${path}: ${reason}`, errno]);
  }
}

export function commandStatus({ code, signal }: CommandResult): LuaReturn {
  if (code === null) return new LuaReturn([null, "signal", signal]);
  return new LuaReturn([code === 0 || null, "exit", code]);
}

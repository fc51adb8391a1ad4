import { isLuaSkillsError, LuaSkillsError } from "@luaskills-ts/core";

/** The signal's own coded reason, such as the engine's `timeout`, or else `aborted`. */
export function abortError({ reason }: AbortSignal): Error {
  return isLuaSkillsError(reason)
    ? reason
    : new LuaSkillsError("aborted", "The SQLite call was aborted", { cause: reason });
}

/** Settles like `promise`, or rejects as soon as `signal` fires. */
export function untilAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = () => reject(abortError(signal));
    if (signal.aborted) onAbort();
    signal.addEventListener("abort", onAbort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
  });
}

import { type EngineThread, startThread } from "@luaskills-ts/engine/thread";

const RUNS_LUA = new Set(["call", "eval", "help", "list", "serve", "test"]);

// A guess is enough: an engine starts a thread if it gets none, and an unused one just sleeps.
const threads = process.argv.some((word) => RUNS_LUA.has(word)) ? [startThread()] : [];

/** The thread that has been starting since before the command's other imports, once. */
export function takeEarlyThread(): EngineThread | undefined {
  return threads.pop();
}

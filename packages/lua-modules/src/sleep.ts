import { setTimeout } from "node:timers/promises";
import type { ModuleService } from "@luaskills-ts/core";

/** Node fires a longer timer at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

export const sleep: ModuleService = async (seconds, { signal }) => {
  const end = performance.now() + Number(seconds) * 1000;
  // A timer may fire a little early.
  for (let left = end - performance.now(); left > 0; left = end - performance.now()) {
    await setTimeout(Math.min(Math.ceil(left), MAX_TIMER_MS), null, { signal });
  }
  return null;
};

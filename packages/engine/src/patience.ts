import { availableParallelism } from "node:os";

/** Waking a sleeping core can take longer than a small call, so a short wait is spent awake. */
const AWAKE_MS = availableParallelism() > 1 ? 0.2 : 0;
const MAX_PAUSE = 256;

/** Decides whether to wait awake. After each time that it was in vain, it sleeps for more waits. */
export class Patience {
  #pause = 0;
  #sleepsLeft = 0;

  /** Until when to stay awake for this wait, on the clock of `performance.now()`; 0 for not at all. */
  begin(): number {
    if (AWAKE_MS > 0 && this.#sleepsLeft === 0) return performance.now() + AWAKE_MS;
    this.#sleepsLeft = Math.max(0, this.#sleepsLeft - 1);
    return 0;
  }

  /** Says whether what it stayed awake for came in time. */
  end(rewarded: boolean): void {
    this.#pause = rewarded ? this.#pause >> 1 : Math.min(MAX_PAUSE, this.#pause * 2 + 1);
    this.#sleepsLeft = rewarded ? 0 : this.#pause;
  }
}

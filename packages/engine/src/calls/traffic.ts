import { setTimeout as sleep } from "node:timers/promises";
import { LuaSkillsError } from "@luaskills-ts/core";
import { Line } from "../line.js";
import { Run, type RunSpec } from "./run.js";

const DRAIN_POLL_MS = 5;

export const disposedError = () => new LuaSkillsError("disposed", "The engine has been disposed");

/** Knows the calls under way, and can keep them out of one skill for a while. */
export class Traffic {
  readonly #runs = new Line<Run>();
  readonly #holds = new Map<string, Promise<unknown>>();
  /** One listener serves all the runs that share a signal, or Node would warn of a leak. */
  readonly #watched = new WeakMap<AbortSignal, Line<Run>>();
  #closed = false;

  get closed(): boolean {
    return this.#closed;
  }

  perform<T>(spec: RunSpec, body: (run: Run) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw disposedError();
      const run = new Run(spec);
      const { signal } = spec;
      if (signal?.aborted) abort(run, signal);
      run.throwIfStopped();
      const sharers = signal && this.#watch(signal);
      const place = this.#runs.add(run);
      const shared = sharers?.add(run);
      run.start(body, (failed, outcome) => {
        this.#runs.remove(place);
        if (shared) sharers?.remove(shared);
        if (failed) reject(outcome);
        else resolve(outcome as T);
      });
    });
  }

  /** What `run` must wait for before it enters the skill. One that is inside already may go on. */
  holdOn(skillId: string, run: Run): Promise<unknown> | undefined {
    const hold = this.#holds.get(skillId);
    return hold && !isInside(run, skillId) ? hold : undefined;
  }

  async withSkillIdle<T>(skillId: string, work: () => Promise<T>): Promise<T> {
    while (this.#holds.has(skillId)) await this.#holds.get(skillId);
    const result = this.#drain(skillId).then(work);
    const release = () => this.#holds.delete(skillId);
    this.#holds.set(skillId, result.then(release, release));
    return result;
  }

  close(): void {
    this.#closed = true;
    for (const run of this.#runs.items())
      run.stop("disposed", "was stopped: the engine has been disposed");
  }

  #watch(signal: AbortSignal): Line<Run> {
    const known = this.#watched.get(signal);
    if (known) return known;
    const runs = new Line<Run>();
    this.#watched.set(signal, runs);
    signal.addEventListener("abort", aborting(runs, signal), { once: true });
    return runs;
  }

  async #drain(skillId: string): Promise<void> {
    const busy = () => this.#runs.items().some((run) => !run.managing && isInside(run, skillId));
    while (busy()) await sleep(DRAIN_POLL_MS);
  }
}

const abort = (run: Run, signal: AbortSignal) => run.stop("aborted", "was aborted", signal.reason);

/** Apart from the class, so that a signal that outlives the engine does not hold on to it. */
const aborting = (runs: Line<Run>, signal: AbortSignal) => () => {
  // Newest first, or each stop would let a waiting call start.
  for (const run of runs.items().reverse()) abort(run, signal);
};

function isInside(run: Run, skillId: string): boolean {
  const outer = run.spec.exec?.outer;
  return (
    run.frames.some(({ skill }) => skill?.id === skillId) || (!!outer && isInside(outer, skillId))
  );
}

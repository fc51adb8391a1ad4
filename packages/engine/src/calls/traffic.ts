import { setTimeout as sleep } from "node:timers/promises";
import { LuaSkillsError } from "@luaskills-ts/core";
import { Run, type RunSpec } from "./run.js";

const DRAIN_POLL_MS = 5;

export const disposedError = () => new LuaSkillsError("disposed", "The engine has been disposed");

/** Knows the calls under way, and can keep them out of one skill for a while. */
export class Traffic {
  readonly #runs = new Set<Run>();
  readonly #holds = new Map<string, Promise<unknown>>();
  #closed = false;

  get closed(): boolean {
    return this.#closed;
  }

  async perform<T>(spec: RunSpec, body: (run: Run) => Promise<T>): Promise<T> {
    if (this.#closed) throw disposedError();
    const run = new Run(spec);
    this.#runs.add(run);
    try {
      return await run.perform(body);
    } finally {
      this.#runs.delete(run);
    }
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
    for (const run of this.#runs) run.stop("disposed", "was stopped: the engine has been disposed");
  }

  async #drain(skillId: string): Promise<void> {
    const busy = () => [...this.#runs].some((run) => !run.managing && isInside(run, skillId));
    while (busy()) await sleep(DRAIN_POLL_MS);
  }
}

function isInside(run: Run, skillId: string): boolean {
  return run.frames.some((frame) => frame.skill?.id === skillId);
}

import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errnoOf, LuaSkillsError } from "./errors.js";

const HEARTBEAT_MS = 5_000;
/** Covers owners that cannot be asked: on another machine, or whose process id was reused. */
const STALE_MS = 60_000;

export interface LockOptions {
  readonly signal?: AbortSignal;
  /** How long to wait for the lock. The default is two minutes. */
  readonly timeoutMs?: number;
}

/**
 * Runs `work` while no other process or caller holds the lock in the folder `lockDir`.
 *
 * Each contender adds a ticket and holds the lock if it then sees no other live one. Tickets have
 * unique names, so a dead owner's is removed at once and without the race that taking over a
 * single lock file has.
 */
export async function withFileLock<T>(
  lockDir: string,
  work: () => Promise<T>,
  { signal, timeoutMs = 120_000 }: LockOptions = {},
): Promise<T> {
  const machine = encodeURIComponent(hostname());
  const name = `${process.pid}@${machine}@${crypto.randomUUID()}`;
  const ticket = join(lockDir, name);
  const giveUpAt = Date.now() + timeoutMs;
  await mkdir(lockDir, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    await writeFile(ticket, "");
    const rivals = await liveTickets(lockDir, machine, name);
    if (rivals.length === 0) break;
    await rm(ticket, { force: true });
    if (Date.now() >= giveUpAt) {
      const owner = Number.parseInt(rivals[0] ?? "", 10);
      throw new LuaSkillsError("timeout", `${lockDir} is still locked by process ${owner}`);
    }
    await sleep(Math.random() * Math.min(2 ** attempt, 100));
  }
  const heartbeat = setInterval(() => {
    utimes(ticket, new Date(), new Date()).catch(() => {});
  }, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    await rm(ticket, { force: true });
  }
}

async function liveTickets(lockDir: string, machine: string, own: string): Promise<string[]> {
  const live: string[] = [];
  for (const name of await readdir(lockDir)) {
    if (name === own) continue;
    const [pid, host] = name.split("@");
    const path = join(lockDir, name);
    const touched = await stat(path).catch(() => undefined);
    if (!touched || host === undefined) continue;
    const dead = host === machine && !(await isRunning(Number(pid)));
    if (dead || Date.now() - touched.mtimeMs > STALE_MS) await rm(path, { force: true });
    else live.push(name);
  }
  return live;
}

async function isRunning(pid: number): Promise<boolean> {
  // In a container without an init, a killed process stays a zombie and still takes signals.
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  try {
    return process.kill(pid, 0) && !/^State:\s+Z/m.test(status);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

import { type ChildProcess, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import type { Run } from "../calls/run.js";
import { childEnvironment, findProgram, grantName } from "../rights/programs.js";
import type { Settings } from "../settings.js";
import { guardOf } from "./scope.js";

export interface ChildSpec {
  readonly program: string;
  readonly args: readonly string[];
  /** The program is a shell, and its last argument a command. */
  readonly shell: boolean;
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/**
 * Checks the permissions, then returns the function that starts the child. That one rejects with
 * the OS's error. The child leads a process group, so that its descendants can be ended with it.
 */
export function prepareChild(spec: ChildSpec, run: Run, settings: Settings) {
  const { rights } = run.frame;
  const guard = guardOf(run, settings);
  const cwd = spec.cwd === undefined ? run.spec.cwd : guard.path("read", spec.cwd);
  guard.run(spec.shell ? "*" : grantName(spec.program, rights, cwd, settings.cwd));
  const env = childEnvironment(spec.env ?? {}, rights, guard);
  return (stdin: "pipe" | "ignore") =>
    new Promise<ChildProcess>((resolve, reject) => {
      // A confined skill must not choose the file through a PATH of its own.
      const byName = rights && !/[/\\]/.test(spec.program);
      const file = byName ? findProgram(spec.program, settings.cwd) : spec.program;
      if (file === undefined) throw Object.assign(new Error("not on PATH"), { code: "ENOENT" });
      const child = spawn(file, spec.args, {
        cwd,
        env,
        detached: true,
        stdio: [stdin, "pipe", "pipe"],
        windowsHide: true,
      });
      child.on("error", reject);
      // A child need not read all its input.
      child.stdin?.on("error", () => {});
      if (child.pid !== undefined) resolve(child);
    });
}

export const isRunning = (child: ChildProcess) =>
  child.exitCode === null && child.signalCode === null;

/** Ends the child, its group, and the descendants that have left the group. */
export function killTree(child: ChildProcess): void {
  if (child.pid === undefined) return;
  const strays = isRunning(child) ? descendantsOf(child.pid) : [];
  for (const target of [-child.pid, ...strays.flatMap((pid) => [pid, -pid])])
    signal(target, "SIGKILL");
  child.kill("SIGKILL");
  // Something out of reach may still hold the pipes, and must not hold up the caller.
  for (const stream of child.stdio) stream?.destroy();
}

/** Keeps the child from holding the host's process open. A call that waits for it does that. */
export function letGo(child: ChildProcess): void {
  child.unref();
  for (const stream of child.stdio) (stream as Socket | null)?.unref();
}

/** Whether anything is left of the child's group. */
export function hasSurvivors(child: ChildProcess): boolean {
  return child.pid !== undefined && signal(-child.pid, 0);
}

function signal(target: number, name: "SIGKILL" | 0): boolean {
  try {
    return process.kill(target, name);
  } catch {
    return false;
  }
}

/** Empty where there is no `/proc`. */
function descendantsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap(
        (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
      )
      .flatMap((child) => [Number(child), ...descendantsOf(Number(child))]);
  } catch {
    return [];
  }
}

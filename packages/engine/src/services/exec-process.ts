import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import { MAX_DELAY_MS, type Run } from "../calls/run.js";
import { limitError } from "../limits.js";
import { describeOsError } from "../os-error.js";
import type { Settings } from "../settings.js";
import { type ChildSpec, hasSurvivors, killTree, letGo, prepareChild } from "./child.js";

const LAST_OUTPUT_MS = 20;

export interface ExecSpec extends ChildSpec {
  readonly stdin?: Uint8Array;
  readonly timeoutMs?: number;
  /** Does not wait for descendants that keep the output open, as after `server &`. */
  readonly endsAtExit?: boolean;
}

export interface ExecOutcome {
  readonly code: number | null;
  readonly signal: number | null;
  readonly stdout: Uint8Array;
  readonly stderr: Uint8Array;
  readonly timedOut: boolean;
  readonly spawnError?: string;
}

/** Runs a child to its end. It rejects only for a denial or for too much output. */
export async function execProcess(
  spec: ExecSpec,
  run: Run,
  settings: Settings,
): Promise<ExecOutcome> {
  const { outputBytes } = run.frame.limits;
  const start = prepareChild(spec, run, settings);
  let child: ChildProcess;
  try {
    child = await start(spec.stdin ? "pipe" : "ignore");
  } catch (error) {
    const nothing = new Uint8Array();
    return {
      code: null,
      signal: null,
      stdout: nothing,
      stderr: nothing,
      timedOut: false,
      spawnError: describeOsError(error),
    };
  }

  // Let go of a finished child, whose number the OS may give to a stranger.
  let alive: ChildProcess | undefined = child;
  run.defer((stopped) => stopped && alive && killTree(alive));
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let size = 0;
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > outputBytes) killTree(child);
      else output[name].push(chunk);
    });
  }
  let timedOut = false;
  const timer = setTimeout(
    () => {
      timedOut = true;
      killTree(child);
    },
    Math.min(spec.timeoutMs ?? Infinity, MAX_DELAY_MS),
  );
  child.stdin?.end(spec.stdin);
  await new Promise((resolve) => {
    child.once("close", resolve);
    if (spec.endsAtExit) child.once("exit", () => setTimeout(resolve, LAST_OUTPUT_MS).unref());
  });
  for (const stream of [child.stdout, child.stderr]) stream?.removeAllListeners("data").resume();
  letGo(child);
  clearTimeout(timer);
  if (!hasSurvivors(child)) alive = undefined;

  if (size > outputBytes) {
    throw limitError("output_limit", `${spec.program} wrote more than ${outputBytes} bytes`);
  }
  return {
    code: timedOut ? null : child.exitCode,
    signal: child.signalCode && constants.signals[child.signalCode],
    stdout: Buffer.concat(output.stdout.splice(0)),
    stderr: Buffer.concat(output.stderr.splice(0)),
    timedOut,
  };
}

import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { OUT_OF_MEMORY } from "../protocol.js";

// While SQLite runs, the main thread can notice nothing, and this build of SQLite ignores its heap
// limits. So this thread ends the process when the host has died or a job takes too much memory.

export interface WatchdogData {
  /** A number for the job under way, or 0. */
  readonly runningJob: Int32Array;
  readonly hostPid: number;
  readonly memoryBytes: number;
}

const POLL_MS = 20;
const STDERR = 2;

const { runningJob, hostPid, memoryBytes }: WatchdogData = workerData;
const never = new Int32Array(new SharedArrayBuffer(4));
let watched = 0;
let baseline = 0;

while (process.ppid === hostPid) {
  const job = Atomics.load(runningJob, 0);
  const used = process.memoryUsage.rss();
  if (job !== watched) [watched, baseline] = [job, used];
  if (used - baseline > memoryBytes) {
    writeSync(STDERR, OUT_OF_MEMORY);
    break;
  }
  Atomics.wait(never, 0, 0, POLL_MS);
  Atomics.wait(runningJob, 0, 0);
}
process.kill(process.pid, "SIGKILL");

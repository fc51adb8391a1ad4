import { readSync, writeFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { ResolvedOptions } from "../options.js";
import { encodeReply, FrameCollector, HEADER_BYTES, type Job } from "../protocol.js";
import { Server } from "./server.js";
import type { WatchdogData } from "./watchdog.js";

const STDIN = 0;
const STDOUT = 1;

const options: ResolvedOptions = JSON.parse(process.argv[3] ?? "");
const runningJob = new Int32Array(new SharedArrayBuffer(4));
const workerData: WatchdogData = {
  runningJob,
  hostPid: Number(process.argv[2]),
  memoryBytes: options.memoryBytes,
};
new Worker(new URL("./watchdog.js", import.meta.url), { workerData });

const frames = new FrameCollector();
const scratch = Buffer.allocUnsafe(256 * 1024);

/** Blocks, which is quicker than a turn of the event loop. Undefined once the host has gone. */
function receive(): Job | undefined {
  for (let size = readSync(STDIN, scratch); size > 0; size = readSync(STDIN, scratch)) {
    const frame = frames.add(Buffer.from(scratch.subarray(0, size)));
    if (frame) return JSON.parse(frame.toString("utf8", HEADER_BYTES));
  }
  return undefined;
}

const server = new Server(options, workerData.hostPid);
writeFileSync(STDOUT, encodeReply({}));
for (let job = receive(), count = 0; job; job = receive()) {
  Atomics.store(runningJob, 0, (count++ % 2 ** 30) + 1);
  Atomics.notify(runningJob, 0);
  writeFileSync(STDOUT, encodeReply(await server.serve(job)));
  server.tidy();
  Atomics.store(runningJob, 0, 0);
}
server.close();
process.exit();

import { readSync, writeFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { ResolvedOptions } from "../options.js";
import {
  CHANNEL_FD,
  decodeJob,
  encodeReply,
  FrameCollector,
  type Job,
  type Reply,
} from "../protocol.js";
import { Server } from "./server.js";
import type { WatchdogData } from "./watchdog.js";

const options: ResolvedOptions = JSON.parse(process.argv[3] ?? "");
const runningJob = new Int32Array(new SharedArrayBuffer(4));
const workerData: WatchdogData = {
  runningJob,
  hostPid: Number(process.argv[2]),
  memoryBytes: options.memoryBytes,
};
new Worker(new URL("./watchdog.js", import.meta.url), { workerData, stdout: true, stderr: true });

const frames = new FrameCollector();
const scratch = Buffer.allocUnsafe(256 * 1024);

/** Blocks, which is quicker than a turn of the event loop. Undefined once the host has gone. */
function receive(): Job | undefined {
  for (let size = readSync(CHANNEL_FD, scratch); size > 0; size = readSync(CHANNEL_FD, scratch)) {
    // The host sends no job before it has the reply to the last.
    const [frame] = frames.add(Buffer.from(scratch.subarray(0, size)));
    if (frame) return decodeJob(frame);
  }
  return undefined;
}

const send = (reply: Reply) => writeFileSync(CHANNEL_FD, encodeReply(reply));
const server = new Server(options, workerData.hostPid, (rows) => send({ rows, more: true }));
send({});
for (let job = receive(), count = 0; job; job = receive()) {
  Atomics.store(runningJob, 0, (count++ % 2 ** 30) + 1);
  Atomics.notify(runningJob, 0);
  send(await server.serve(job));
  server.tidy();
  Atomics.store(runningJob, 0, 0);
}
server.close();
process.exit();

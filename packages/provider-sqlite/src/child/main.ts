import { Worker } from "node:worker_threads";
import type { ResolvedOptions } from "../options.js";
import { Channel } from "./channel.js";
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

const channel = new Channel();
const server = new Server(options, workerData.hostPid, channel);
channel.send({});
for (let job = channel.receive(), count = 0; job; job = channel.receive()) {
  Atomics.store(runningJob, 0, (count++ % 2 ** 30) + 1);
  Atomics.notify(runningJob, 0);
  channel.send(await server.serve(job));
  server.tidy();
  Atomics.store(runningJob, 0, 0);
}
server.close();
process.exit();

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { WorkerData } from "../protocol.js";
import { Channel } from "./channel.js";
import { Executor } from "./executor.js";
import { Jobs } from "./jobs.js";
import { WorkerState } from "./state.js";
import type { Modules } from "./system.js";

const { settings, doorbell }: WorkerData = workerData;
const packs: { modules: Modules }[] = await Promise.all(
  settings.moduleUrls.map((url) => import(url)),
);
const modules: Modules = Object.assign({}, ...packs.map((pack) => pack.modules));

const channel = new Channel(parentPort as MessagePort, doorbell);
const state = new WorkerState(settings, channel);
const start = channel.receive();
if (start.type !== "start") throw new Error(`expected a start, not a ${start.type}`);
const executor = new Executor(state, start.module, modules);
const jobs = new Jobs(state, executor);
channel.send({ type: "ready" });

// The loop never yields. The host ends it by terminating the thread.
for (;;) {
  const message = channel.receive();
  if (message.type !== "job") throw new Error(`expected a job, not a ${message.type}`);
  if (message.forget) executor.forgetSkills();
  channel.send({ type: "done", ...jobs.run(message.job) });
}

import { type MessagePort, parentPort } from "node:worker_threads";
import type { WorkerStart } from "../protocol.js";
import { Channel } from "./channel.js";
import { Executor } from "./executor.js";
import { Jobs } from "./jobs.js";
import { WorkerState } from "./state.js";
import type { Modules } from "./system.js";

const port = parentPort as MessagePort;
const start = await new Promise<WorkerStart>((resolve) => port.once("message", resolve));
const { settings } = start;
const packs: { modules: Modules }[] = await Promise.all(
  settings.moduleUrls.map((url) => import(url)),
);
const modules: Modules = Object.assign({}, ...packs.map((pack) => pack.modules));

const channel = new Channel(port, start);
const state = new WorkerState(settings, channel);
const executor = new Executor(state, start.module, modules);
const jobs = new Jobs(state, executor);
channel.onJob = ({ job, forgetBelow }) => {
  if (forgetBelow) executor.forgetBelow(forgetBelow);
  if ("skill" in job) executor.skill(job.skill);
};
channel.send({ type: "ready" });

// The loop never yields. The host ends it by terminating the thread.
for (;;) {
  const job = channel.claimJob();
  const outcome = jobs.run(job);
  const plain =
    job.kind === "call" && typeof outcome.value === "string" ? outcome.value : undefined;
  channel.send(plain ?? { type: "done", ...outcome });
}

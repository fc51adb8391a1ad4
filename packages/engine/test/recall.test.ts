import { EventEmitter } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { Run } from "../src/calls/run.js";
import { DEFAULT_LIMITS } from "../src/limits.js";
import { Pool } from "../src/pool/pool.js";
import { eventually } from "./helpers.js";

/** Says that it is ready and then begins nothing, like a thread that gets no core. */
function stalledThread() {
  const worker = Object.assign(new EventEmitter(), {
    postMessage() {},
    unref() {},
    terminate() {},
  });
  setImmediate(() => worker.emit("message", { type: "ready" }));
  return { worker, failure: new Promise(() => {}), exited: Promise.resolve() };
}

test("a check that is taken back before it began has no deadline while it waits", async () => {
  const environment = { thread: stalledThread, module: async () => ({}) };
  const pool = new Pool({ minSize: 1, maxSize: 1, idleTtlSecs: 60 }, environment, true);
  onTestFinished(() => pool.close());
  let sent = 0;
  const job = () => ({ kind: "check", skill: ++sent });
  const runs = Array.from({ length: 100 }, () => {
    const run = new Run({ subject: "check", timeoutMs: 60_000, queueIsFree: true, cwd: "." });
    run.enter({ skill: null, limits: DEFAULT_LIMITS });
    run.start(
      () => pool.submit(run, job, true),
      () => {},
    );
    return run;
  });
  // The worker gets 64, loses them all, and then gets one that had been waiting.
  await eventually(() => sent).toBe(65);
  expect(runs.filter(({ deadline }) => deadline < Infinity)).toHaveLength(1);
});

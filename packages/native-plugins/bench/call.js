// Compares a plugin's tool call with a bare message to a child process and back. The contenders
// take turns in short batches, so that a busy machine slows them alike.
import { fork } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { createEngine } from "@luaskills-ts/engine";
import { createPluginRegistry } from "@luaskills-ts/native-plugins";
import { buildGopher, buildProbe, call } from "../test/fixtures/build.js";

const TARGET_RATIO = 2;
const BATCHES = { warmUp: 40, measured: 200, size: 100 };
const ARGS = { text: "The quick brown fox", count: 3 };

async function measure(contenders) {
  const samples = contenders.map(() => []);
  for (let batch = -BATCHES.warmUp; batch < BATCHES.measured; batch++) {
    for (const [index, [, roundTrip]] of contenders.entries()) {
      for (let i = 0; i < BATCHES.size; i++) {
        const start = performance.now();
        await roundTrip();
        if (batch >= 0) samples[index].push((performance.now() - start) * 1000);
      }
    }
  }
  return samples.map((times) => times.sort((a, b) => a - b));
}

function report(contenders, samples) {
  const at = (times, share) => times[Math.floor(times.length * share)];
  const rows = samples.map((times, index) => ({
    "round trip": contenders[index][0],
    "median µs": Number(at(times, 0.5).toFixed(1)),
    "p90 µs": Number(at(times, 0.9).toFixed(1)),
    ratio: Number((at(times, 0.5) / at(samples[0], 0.5)).toFixed(2)),
  }));
  console.table(rows);
  console.log(`Node ${process.version}, load average ${loadavg()[0].toFixed(1)}`);
  if (rows.every(({ ratio }) => ratio <= TARGET_RATIO)) return;
  console.error(`A call took more than ${TARGET_RATIO} times the bare round trip.`);
  process.exitCode = 1;
}

const scratch = mkdtempSync(join(tmpdir(), "plugin-bench-"));
const registry = createPluginRegistry();
const engine = await createEngine({ extensions: [registry] });
const child = fork(new URL("echo-child.js", import.meta.url));
try {
  await registry.load(await buildProbe(join(scratch, "probe")));
  await registry.load(await buildGopher(join(scratch, "gopher")));
  let answer;
  child.on("message", (message) => answer(message));
  const bare = () =>
    new Promise((resolve) => {
      answer = resolve;
      child.send(ARGS);
    });
  const { signal } = new AbortController();
  const contenders = [
    ["bare message", bare],
    ["C tool", () => call(registry, "probe-echo", ARGS, signal)],
    ["Go tool", () => call(registry, "gopher-echo", ARGS, signal)],
    ["C tool, engine.call", () => engine.call("probe-echo", ARGS)],
    ["Go tool, engine.call", () => engine.call("gopher-echo", ARGS)],
  ];
  report(contenders, await measure(contenders));
} finally {
  child.disconnect();
  await registry.dispose();
  await engine.dispose();
  rmSync(scratch, { recursive: true });
}

// Fails if a reply is lost, or if processes, descriptors, threads or memory pile up. Linux only.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { createPluginRegistry } from "@luaskills-ts/native-plugins";
import { buildGopher, call } from "../test/fixtures/build.js";
import { cycle, flood, mirrorSettings, usage } from "../test/fixtures/soak.js";

const CYCLES = { warmUp: 20, rounds: 4, each: 50 };
const CALLS = { warmUp: 2, rounds: 4, each: 10_000, goroutines: 4 };

function measureHost() {
  globalThis.gc();
  return { ...usage(), heapKiB: Math.round(process.memoryUsage().heapUsed / 1024) };
}

function assertLevel(rows, slack) {
  console.table(rows);
  for (const [column, allowed] of Object.entries(slack)) {
    const growth = rows.at(-1)[column] - rows[0][column];
    assert.ok(growth <= allowed, `${column} grew by ${growth}`);
  }
}

async function soakCycles(registry, dir) {
  await cycle(registry, dir, CYCLES.warmUp);
  const rows = [{ cycles: 0, ...measureHost() }];
  for (let round = 1; round <= CYCLES.rounds; round++) {
    assert.deepEqual(await cycle(registry, dir, CYCLES.each), [], "processes were left");
    rows.push({ cycles: round * CYCLES.each, ...measureHost() });
  }
  console.log("The host, after loading and unloading:");
  assertLevel(rows, { descriptors: 0, threads: 0, heapKiB: 1024, residentMiB: 16 });
}

async function soakCalls(registry, dir) {
  await registry.load(dir);
  const pid = await call(registry, "gopher-do", { Action: "pid" });
  const [host, plugin] = [[], []];
  for (let round = 1; round <= CALLS.warmUp + CALLS.rounds; round++) {
    assert.equal(await flood(registry, CALLS.each, CALLS.goroutines), 0, "replies were wrong");
    if (round < CALLS.warmUp) continue;
    host.push({ calls: round * CALLS.each, ...measureHost() });
    plugin.push({ calls: round * CALLS.each, ...usage(pid) });
  }
  console.log(`The host, after rounds of ${CALLS.each} concurrent calls:`);
  assertLevel(host, { descriptors: 0, threads: 0, heapKiB: 1024 });
  console.log("The plugin's process:");
  assertLevel(plugin, { descriptors: 0, threads: 4, residentMiB: 16 });
}

const scratch = mkdtempSync(join(tmpdir(), "plugin-soak-"));
const registry = createPluginRegistry({ services: { settings: mirrorSettings } });
try {
  const dir = await buildGopher(join(scratch, "gopher"));
  await soakCycles(registry, dir);
  await soakCalls(registry, dir);
  console.log(`Nothing was lost or leaked. Load average: ${loadavg()[0].toFixed(1)}`);
} finally {
  await registry.dispose();
  rmSync(scratch, { recursive: true });
}

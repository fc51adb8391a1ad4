// Mixed calls with errors, timeouts, killed workers and reloads. Every answer is checked against
// its own request, and resident memory must level off.
import { strict as assert } from "node:assert";
import { parseArgs } from "node:util";
import { isLuaSkillsError } from "@luaskills-ts/core";
import type { CallOptions } from "@luaskills-ts/engine";
import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { Bench } from "./bench.js";
import { concurrently, quantile } from "./measure.js";

const CALLERS = 16;
const MAX_GROWTH = 0.1;

const ENTRIES = {
  echo: "return tostring(args.n)",
  fail: "error('failed ' .. args.n, 0)",
  nested: "return vulcan.call('other-echo', args)",
  cache:
    "local id = vulcan.cache.put(args) local n = vulcan.cache.get(id).n vulcan.cache.delete(id) return tostring(n)",
  sql: "return tostring(vulcan.sqlite.query_json({ sql = 'select ?1 as n', params = { args.n } }).rows[1].n)",
  garbage: "local t = {} for i = 1, 2000 do t[i] = { i } end return tostring(args.n)",
  hang: "while true do end",
  bomb: "local s = 'x' while true do s = s .. s end",
  exit: "os.exit(1)",
};

/** Call number `n` is of the first kind whose `every` divides it. `code` is how it must fail. */
const MIX: {
  every: number;
  entry: keyof typeof ENTRIES;
  code?: string;
  options?: () => CallOptions;
}[] = [
  { every: 4001, entry: "hang", code: "timeout", options: () => ({ limits: { timeoutMs: 100 } }) },
  {
    every: 4003,
    entry: "hang",
    code: "aborted",
    options: () => ({ signal: AbortSignal.timeout(100) }),
  },
  {
    every: 2003,
    entry: "bomb",
    code: "memory_limit",
    options: () => ({ limits: { memoryBytes: 8 << 20 } }),
  },
  { every: 1009, entry: "exit", code: "exit_called" },
  { every: 101, entry: "garbage" },
  { every: 17, entry: "sql" },
  { every: 13, entry: "cache" },
  { every: 11, entry: "nested" },
  { every: 7, entry: "fail", code: "lua_error" },
  { every: 1, entry: "echo" },
];
const RELOAD_EVERY = 4999;

const { values } = parseArgs({ options: { calls: { type: "string", default: "1000000" } } });
const total = Number(values.calls);
const bench = new Bench({});
const skillsDir = bench.skills(
  { soak: ENTRIES, other: { echo: ENTRIES.echo } },
  "sqlite: { enable: true }",
);
const engine = await bench.engine(skillsDir, { providers: { sqlite: createSqliteProvider() } });

const outcomes = new Map<string, number>();
const resident: number[] = [];
let issued = 0;

async function step(): Promise<void> {
  const n = ++issued;
  const kind = MIX.find(({ every }) => n % every === 0);
  assert(kind);
  if (n % RELOAD_EVERY === 0) assert.deepEqual((await engine.reload()).skipped, []);
  if (n % Math.ceil(total / 500) === 0) resident.push(process.memoryUsage.rss());
  const answer = await engine
    .call(`soak-${kind.entry}`, { n }, kind.options?.())
    .catch((error: unknown) => error);
  if (isLuaSkillsError(answer)) {
    assert.equal(answer.code, kind.code, `call ${n}: ${answer.message}`);
    if (kind.entry === "fail")
      assert(answer.message.includes(`failed ${n}\n`), `call ${n}: ${answer.message}`);
  } else {
    assert.deepEqual([kind.code, Object(answer).content], [undefined, `${n}`]);
  }
  outcomes.set(kind.code ?? "ok", (outcomes.get(kind.code ?? "ok") ?? 0) + 1);
}

const start = performance.now();
try {
  await concurrently(CALLERS, total, step);
} finally {
  await bench.close();
}

/** The median over a fifth of the run, which evens out collections and restarts. */
const level = (fifth: number) =>
  quantile(resident.slice((resident.length * fifth) / 5, (resident.length * (fifth + 1)) / 5), 0.5);
const growth = level(4) / level(1) - 1;
console.log(
  `${total} calls in ${Math.round((performance.now() - start) / 1000)} s, all answered correctly`,
);
console.log(
  [...outcomes].map(([outcome, count]) => `${outcome}: ${count}`).join(", "),
  `and ${Math.floor(total / RELOAD_EVERY)} reloads`,
);
console.log(
  `Resident MB by fifth: ${[0, 1, 2, 3, 4].map((fifth) => Math.round(level(fifth) / 1e6)).join(", ")}`,
);
console.log(
  `Growth after the first fifth: ${(growth * 100).toFixed(1)}%${growth < MAX_GROWTH ? "" : ", over the target"}`,
);

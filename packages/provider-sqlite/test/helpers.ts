import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { onTestFinished, vi } from "vitest";

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

export const counting = (limit) =>
  `WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT ${limit})`;
export const ENDLESS = `${counting(-1)} SELECT count(*) FROM c`;

export function newFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "sqlite's 数据 ")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function open(provider = createSqliteProvider(), file = join(newFolder(), "a/a.db")) {
  const logged = [];
  const bound = await provider.bind({ skillId: "a", defaultDatabasePath: file }, (_, line) =>
    logged.push(line),
  );
  onTestFinished(() => bound.close());
  const call = (action, input = {}, scope = {}) =>
    bound.call(action, input, { signal: new AbortController().signal, ...scope });
  return {
    ...bound,
    file,
    logged,
    call,
    run: (sql, scope = {}) => call("execute_script", { sql }, scope),
    rows: async (sql) => (await call("query_json", { sql })).rows,
  };
}

function processes() {
  const lines = execFileSync("ps", ["-Aww", "-o", "pid=,stat=,args="], { encoding: "utf8" });
  return lines.split("\n").map((line) => line.trim().split(/\s+/));
}

/** The living SQL processes of a host, which names itself in their arguments. */
export function sqlProcesses(hostPid = process.pid) {
  return processes()
    .filter(
      ([, state, ...args]) => state?.[0] !== "Z" && args.join(" ").includes(`child.js ${hostPid} `),
    )
    .map(([pid]) => Number(pid));
}

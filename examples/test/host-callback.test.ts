import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the host-callback example keeps its tenants apart, and exits", async () => {
  const cwd = new URL("..", import.meta.url);
  const run = promisify(execFile)(process.execPath, ["--import=tsx", "host-callback.ts"], { cwd });
  expect((await run).stdout.trim().split("\n")).toEqual([
    "[red] upsert_fts_document",
    "[red] search_fts",
    "- Trip: 周五去**北京**开会",
    "[blue] search_fts",
    "No notes found.",
  ]);
});

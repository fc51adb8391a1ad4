import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the embedding example lists, calls, and exits by itself", async () => {
  const cwd = join(import.meta.dirname, "..");
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", "embed.ts"], {
    cwd,
  });
  expect(stdout).toMatch(/^text-stats-count: /m);
  expect(stdout).toMatch(/words\W+4/i);
});

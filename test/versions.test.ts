import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { run } from "../scripts/run.js";
import { publicPackages, ROOT, readManifest } from "../scripts/workspace.js";

const cwd = mkdtempSync(join(tmpdir(), "versions-"));
const folders = publicPackages().map(({ dir }) => relative(ROOT, dir));
const release = () => run(join(ROOT, "node_modules/.bin/changeset"), ["version"], { cwd });
const versions = () => folders.map((folder) => readManifest(join(cwd, folder)).version);

beforeAll(async () => {
  const manifests = [".", ...folders].map((folder) => join(folder, "package.json"));
  for (const path of [".changeset", "pnpm-workspace.yaml", ...manifests]) {
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  await release();
});
afterAll(() => rmSync(cwd, { recursive: true }));

// Nearly every package depends on core, so a cascade would start there.
test.each(["patch", "minor"])("a %s change to core bumps core alone", async (bump) => {
  const before = versions();
  const changeset = `---\n"@luaskills-ts/core": ${bump}\n---\n\nA change.\n`;
  writeFileSync(join(cwd, ".changeset/change.md"), changeset);

  await release();

  const after = versions();
  expect(folders.filter((_, n) => after[n] !== before[n])).toEqual([join("packages", "core")]);
});

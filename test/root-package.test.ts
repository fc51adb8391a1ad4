import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT, readManifest, withDependencies } from "../scripts/workspace.js";

const { catalog } = parse(readFileSync(join(ROOT, "pnpm-workspace.yaml"), "utf8"));

// An install from a git URL reads only the root package.json, and npm knows no `catalog:`.
test.each(["dependencies", "peerDependencies"])("the root has the command's %s", (field) => {
  const needed = withDependencies("@luaskills-ts/cli")
    .flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))
    .filter(([, range]) => !range.startsWith("workspace:"))
    .map(([name, range]) => `${name}@${range === "catalog:" ? catalog[name] : range}`);
  const listed = Object.entries(readManifest(ROOT)[field]).map((entry) => entry.join("@"));

  expect(new Set(listed)).toEqual(new Set(needed));
});

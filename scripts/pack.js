// Packs each public package, and the repository as one package, into tarballs/.
// The names hold no version, so that install commands stay the same.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pnpm, run } from "./run.js";
import { publicPackages, ROOT, readManifest } from "./workspace.js";

const out = join(ROOT, "tarballs");
const { name, version } = readManifest(ROOT);
rmSync(out, { recursive: true, force: true });

// This comes first, as its `prepare` script installs and builds everything.
await run("npm", ["pack"]);
const filters = publicPackages().map(({ manifest }) => `--filter=${manifest.name}`);
await pnpm([...filters, "pack", "--out", join(out, "%s.tgz")]);
renameSync(join(ROOT, `${name}-${version}.tgz`), join(out, `${name}.tgz`));
console.error(`The tarballs are in ${out}`);

import { copyFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "../../tsup.base.ts";

// Loaded from node_modules these are 160 files, which every host and worker would pay for at start.
const BUNDLED = ["yaml", "zod"];

const folderOf = (name: string) =>
  dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

export default {
  ...build(
    { index: "src/index.ts", sqlite: "src/sqlite/index.ts", lancedb: "src/lancedb/index.ts" },
    ["index", "sqlite", "lancedb"],
  ),
  esbuildOptions(options) {
    // The build of yaml that Node gets is CommonJS, from which nothing unused can be dropped.
    options.alias = { yaml: join(folderOf("yaml"), "browser/index.js") };
  },
  async onSuccess() {
    for (const name of BUNDLED)
      await copyFile(join(folderOf(name), "LICENSE"), `dist/LICENSE-${name}`);
  },
} satisfies ReturnType<typeof build>;

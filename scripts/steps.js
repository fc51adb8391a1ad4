// The steps that turn a fresh clone into a working one.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";
import { pnpm, run } from "./run.js";
import { ROOT } from "./workspace.js";

export async function install() {
  if (!existsSync(join(ROOT, "node_modules/.modules.yaml"))) {
    console.error("Installing and building. The first run takes a few minutes.");
  }
  // The one install script that matters is SQLite's, which `installSqlite` runs beside the build.
  await pnpm(["install", "--frozen-lockfile", "--ignore-scripts", "--prod=false"]);
}

export async function build() {
  // What c-abi builds depends on the compiler and the platform, which turbo cannot see.
  const compiler = await run(env.CC || "cc", ["--version"]).catch(() => undefined);
  if (!compiler) console.error("No C compiler was found, so libluaskills is left out.");
  await pnpm(["exec", "turbo", "run", "build"], {
    env: {
      C_TOOLCHAIN: `${process.platform} ${process.arch} ${compiler}`,
      TURBO_TELEMETRY_DISABLED: "1",
      TURBO_NO_UPDATE_NOTIFIER: "1",
    },
  });
}

/** Downloads or compiles SQLite's binary, unless the one in place suits this version of Node. */
export async function installSqlite() {
  await run(process.execPath, ["--eval", 'require("better-sqlite3")(":memory:")'])
    .catch(() => pnpm(["rebuild", "better-sqlite3"]))
    .catch(({ message }) => {
      console.error(`${message}\nSQLite could not be installed. Skills that use it will fail.`);
    });
}

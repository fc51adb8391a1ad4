import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { pack } from "tar-stream";
import { stringify } from "yaml";

const SYSTEM = { win32: "windows", darwin: "macos" }[process.platform] ?? process.platform;
export const PLATFORM = `${SYSTEM}-${process.arch}`;

export const sha256 = (data) => createHash("sha256").update(data).digest("hex");

/** A file is its content, or `{ content, mode }`. */
export function zip(files, prefix = "") {
  const entries = Object.entries(files).map(([path, file]) => {
    const { content, mode = 0o100644 } = file.content === undefined ? { content: file } : file;
    return [prefix + path, [Buffer.from(content), { os: 3, attrs: mode << 16 }]];
  });
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** A file is its content, or a tar header. */
export async function tarGz(files) {
  const tar = pack();
  for (const [name, file] of Object.entries(files)) {
    if (file.type) tar.entry({ name, ...file });
    else tar.entry({ name }, file);
  }
  tar.finalize();
  return gzipSync(await buffer(tar));
}

/** A skill whose one entry, `run`, returns its version unless it is given another body. */
export function skillFiles(version, { body, dependencies, files, ...manifest } = {}) {
  const entries = [{ name: "run", lua_entry: "runtime/run.lua", lua_module: "run" }];
  return {
    "skill.yaml": stringify({ name: "Fixture", version, entries, ...manifest }),
    "runtime/run.lua": `return function(args)\n${body ?? `return "${version}"`}\nend\n`,
    ...(dependencies && { "dependencies.yaml": stringify(dependencies) }),
    ...files,
  };
}

/** A `dependencies.yaml` item for the tool that `publishTool` releases. */
export function tool(version, fields = {}, own = {}) {
  const exports = [{ archive_path: "greet", target_path: "bin/greet", executable: true }];
  return {
    name: "greet",
    version,
    source: { type: "github_release", github: { repo: "acme/greet" } },
    packages: {
      [PLATFORM]: { archive_type: "tar_gz", asset_name: "greet-{version}.tar.gz", exports, ...own },
    },
    ...fields,
  };
}

/** A skill that runs its own copy of the tool. */
export function skillWithTool(version, toolVersion, manifest = {}) {
  const program = `vulcan.deps.tools_path .. "/greet/${toolVersion}/${PLATFORM}/bin/greet"`;
  return skillFiles(version, {
    body: `return "${version} " .. vulcan.process.exec({ program = ${program} }).stdout`,
    dependencies: { tool_dependencies: [tool(toolVersion)] },
    ...manifest,
  });
}

import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { IDENTIFIER_RULE, isIdentifier, LuaSkillsError } from "@luaskills-ts/core";
import type { GlobalOptions } from "../options.js";
import { print, UsageError } from "../output.js";
import { locate, shown } from "./targets.js";

// Relative to the built file, which is in dist.
const TEMPLATE = fileURLToPath(new URL("../templates/new-skill", import.meta.url));

export async function init(options: GlobalOptions, operand = "."): Promise<void> {
  const dir = locate(options, operand);
  const id = basename(dir);
  if (!isIdentifier(id)) {
    throw new UsageError(
      `the folder's name '${id}' would be the skill's id, which must use ${IDENTIFIER_RULE}. ` +
        "Try 'luaskills init skills/my-skill'.",
    );
  }
  const files = (await readdir(TEMPLATE, { recursive: true, withFileTypes: true }))
    .filter((item) => item.isFile())
    .map((item) => relative(TEMPLATE, join(item.parentPath, item.name)));
  const clash = files.map((file) => join(dir, file)).find((path) => existsSync(path));
  if (clash) {
    throw new LuaSkillsError("invalid_argument", `${shown(clash)} exists; nothing was written`);
  }
  for (const file of files) {
    const text = await readFile(join(TEMPLATE, file), "utf8");
    await mkdir(dirname(join(dir, file)), { recursive: true });
    await writeFile(join(dir, file), text.replaceAll("new-skill", id), { flag: "wx" });
  }
  print(nextSteps(dir, id));
}

function nextSteps(dir: string, id: string): string {
  const here = quoted(shown(dir));
  // --skills keeps data beside its folder, which is only tidy for a folder that is made for skills.
  const inSkillsFolder = basename(dirname(dir)) === "skills";
  const command = inSkillsFolder
    ? `luaskills --skills ${quoted(shown(dirname(dir)))}`
    : "luaskills";
  const steps = [
    `luaskills validate ${here}`,
    `luaskills test ${here}`,
    ...(inSkillsFolder ? [] : [`luaskills install ${here}`]),
    `${command} call ${id}-greet --args '{"name": "Ada"}'`,
    `${command} serve --watch`,
  ];
  const next = `Created the skill '${id}' in ${shown(dir)}. Next:\n\n  ${steps.join("\n  ")}`;
  if (inSkillsFolder) return next;
  return `${next}\n\n'install' makes a copy. To serve your edits as you save them, keep the skill in\na folder such as 'skills', and add '--skills skills' in place of installing it.`;
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

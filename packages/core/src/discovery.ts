import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { errnoOf, LuaSkillsError, messageOf } from "./errors.js";
import { compareBytes } from "./json.js";
import { IDENTIFIER_RULE, isIdentifier } from "./names.js";
import type { RootLayout } from "./roots.js";
import type { SkippedSkill } from "./skill.js";

/** The copy of a skill in the highest root that has its folder. Lower ones never stand in. */
export interface DeclaredSkill {
  readonly id: string;
  /** Absolute. */
  readonly dir: string;
  readonly layout: RootLayout;
}

export interface Discovery {
  /** Sorted by id. */
  readonly declared: readonly DeclaredSkill[];
  /** Shadowed copies, dangling links and folders whose names are not ids. */
  readonly skipped: readonly SkippedSkill[];
}

/** Finds the skill folders of a chain, highest root first. A missing root counts as empty. */
export function discoverSkills(layouts: readonly RootLayout[]): Discovery {
  const declared = new Map<string, DeclaredSkill>();
  const skipped: SkippedSkill[] = [];
  for (const layout of layouts) {
    for (const item of listRoot(layout)) {
      const id = item.name;
      const dir = layout.skillDir(id);
      const place = { skillId: id, rootName: layout.root.name, skillDir: dir };
      const fault = id.startsWith(".") ? null : faultOf(item, dir);
      const winner = declared.get(id);
      if (fault === null) continue;
      if (fault !== undefined) {
        const message = `Skill '${id}' was skipped: ${dir}: ${fault}`;
        skipped.push({ ...place, reason: "broken", code: "invalid_manifest", message });
      } else if (winner) {
        const message = `Skill '${id}' in ${dir} is shadowed by the copy in ${winner.dir}`;
        skipped.push({ ...place, reason: "shadowed", message });
      } else {
        declared.set(id, { id, dir, layout });
      }
    }
  }
  return { declared: [...declared.values()].sort((a, b) => compareBytes(a.id, b.id)), skipped };
}

/** The folder that results report: the root's path as the host wrote it, joined with the id. */
export function reportedSkillDir({ id, layout }: DeclaredSkill): string {
  return join(layout.root.skillsDir, id);
}

function listRoot({ root, skillsDir }: RootLayout): Dirent[] {
  try {
    return readdirSync(skillsDir, { withFileTypes: true });
  } catch (cause) {
    if (errnoOf(cause) === "ENOENT") return [];
    const message = `Cannot read skill root ${root.name} at ${skillsDir}: ${messageOf(cause)}`;
    throw new LuaSkillsError("invalid_roots", message, { cause });
  }
}

/** Undefined for a skill folder, null for a plain file, else what is wrong. */
function faultOf(item: Dirent, dir: string): string | null | undefined {
  try {
    if (!(item.isSymbolicLink() ? statSync(dir) : item).isDirectory()) return null;
  } catch {
    return "the symbolic link leads nowhere";
  }
  return isIdentifier(item.name) ? undefined : `a skill's folder name must use ${IDENTIFIER_RULE}`;
}

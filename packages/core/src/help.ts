import { LuaSkillsError } from "./errors.js";
import type { Manifest } from "./manifest/types.js";
import type { SkillSummary } from "./skill.js";

export interface HelpNode {
  readonly flowName: string;
  readonly description: string;
  /** Canonical names, in manifest order. */
  readonly relatedEntries: readonly string[];
  readonly isMain: boolean;
}

export interface HelpTree {
  readonly main: HelpNode;
  readonly flows: readonly HelpNode[];
}

export interface SkillHelp extends SkillSummary, HelpTree {}

export interface HelpDetail extends SkillSummary, HelpNode {
  readonly contentType: "markdown";
  readonly content: string;
}

/** `canonicalNames` has the name of each of the manifest's entries, in their order. */
export function buildHelpTree(manifest: Manifest, canonicalNames: readonly string[]): HelpTree {
  const { main, topics } = manifest.help;
  return {
    main: {
      flowName: "main",
      description: main.description,
      relatedEntries: canonicalNames,
      isMain: true,
    },
    flows: topics.map(({ name, description }) => ({
      flowName: name,
      description,
      relatedEntries: canonicalNames.filter((_, index) => manifest.entries[index]?.help === name),
      isMain: false,
    })),
  };
}

/** Finds a flow and its file, which is relative to the skill's folder and may be `""`. */
export function findHelpFlow(
  manifest: Manifest,
  help: SkillHelp,
  flowName: string,
): { readonly node: HelpNode; readonly file: string } {
  const name = flowName.trim();
  if (name === "") throw new LuaSkillsError("invalid_argument", "Help flow name must not be empty");
  if (name === "main") return { node: help.main, file: manifest.help.main.file };
  const index = help.flows.findIndex((flow) => flow.flowName === name);
  const node = help.flows[index];
  const topic = manifest.help.topics[index];
  if (node && topic) return { node, file: topic.file };
  throw new LuaSkillsError(
    "not_found",
    `Skill '${help.skillId}' does not declare help flow '${name}'`,
  );
}

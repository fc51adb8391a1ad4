import {
  type HelpDetail,
  inspectManifest,
  LuaSkillsError,
  type SkillHelp,
} from "@luaskills-ts/core";
import type { Engine, HelpOptions } from "@luaskills-ts/engine";

export function findSkill(engine: Engine, id: string | undefined): SkillHelp | undefined {
  return engine.listHelp().find(({ skillId }) => skillId === id);
}

export function flowsOf({ main, flows }: SkillHelp): string[] {
  return [...new Set([main, ...flows].map((node) => node.flowName))];
}

/** Renders a flow. A skill that has no main help file gets a page made from its manifest. */
export async function readHelp(
  engine: Engine,
  help: SkillHelp,
  flow: string,
  options: HelpOptions,
): Promise<HelpDetail> {
  const known = flowsOf(help);
  if (!known.includes(flow)) {
    const message = `Skill '${help.skillId}' has no help flow '${flow}'. It has: ${known.join(", ")}.`;
    throw new LuaSkillsError("not_found", message);
  }
  const { main, flows: _, ...summary } = help;
  const hasFile = flow !== "main" || inspectManifest(help.skillDir).manifest?.help.main.file !== "";
  const detail = hasFile ? await engine.renderHelp(help.skillId, flow, options) : null;
  return detail ?? { ...summary, ...main, contentType: "markdown", content: outline(engine, help) };
}

function outline(engine: Engine, { skillId, main }: SkillHelp): string {
  const tools = main.relatedEntries.map(
    (name) => `- \`${name}\`: ${engine.findEntry(name)?.description.trim()}`,
  );
  return [`# ${skillId}`, main.description, tools.join("\n")].filter(Boolean).join("\n\n");
}

import { LuaSkillsError } from "@luaskills-ts/core";
import type { Engine } from "@luaskills-ts/engine";
import { BUILTIN } from "../builtin-names.js";
import { findSkill, readHelp } from "../help-text.js";
import { summarize } from "../output.js";
import { didYouMean } from "../suggest.js";
import { type Caller, objectSchema, type Tool } from "./tool.js";

/** Throws `not_found` for an unknown skill or flow. */
export async function helpPage(engine: Engine, id: string, flow: string, caller: Caller) {
  const skill = findSkill(engine, id);
  if (!skill) {
    const ids = engine.listHelp().map(({ skillId }) => skillId);
    throw new LuaSkillsError("not_found", `There is no skill '${id}'.${didYouMean(id, ids)}`);
  }
  const { signal, request } = caller;
  return (await readHelp(engine, skill, flow, { signal, request, origin: caller })).content;
}

export function helpTool(engine: Engine): Tool {
  return {
    name: BUILTIN.help,
    description: "Read a skill's guide. Without arguments, list the skills and their help flows.",
    inputSchema: objectSchema({
      skill: { type: "string", description: "A skill id." },
      flow: { type: "string", description: "A topic of that skill. The default is main." },
    }),
    readOnly: true,
    async run(args, caller) {
      const { skill, flow = "main" } = args as { skill?: string; flow?: string };
      return { content: skill ? await helpPage(engine, skill, flow, caller) : overview(engine) };
    },
  };
}

function overview(engine: Engine): string {
  const lines = engine.listHelp().map(({ skillId, main, flows }) => {
    const topics = flows.length > 0 ? ` (flows: ${flows.map((f) => f.flowName).join(", ")})` : "";
    return `- ${skillId}: ${summarize(main.description, 200)}${topics}`;
  });
  return lines.join("\n") || "No skills are loaded.";
}

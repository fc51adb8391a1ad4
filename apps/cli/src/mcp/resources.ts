import { isLuaSkillsError } from "@luaskills-ts/core";
import type { Engine } from "@luaskills-ts/engine";
import { type Resource, ResourceNotFoundError } from "@modelcontextprotocol/server";
import { findSkill, flowsOf } from "../help-text.js";
import { helpPage } from "./help.js";
import type { Caller } from "./tool.js";

const PREFIX = "luaskills://help/";
const mimeType = "text/markdown";

export const HELP_TEMPLATE = {
  uriTemplate: `${PREFIX}{skill}/{flow}`,
  name: "skill-help",
  description: "A help page of a skill. The flow 'main' is its overview.",
  mimeType,
};

export function listResources(engine: Engine): Resource[] {
  return engine.listHelp().flatMap(({ skillId, main, flows }) => {
    // Of topics with one name, the first is the one that is served.
    const nodes = [main, ...flows].filter(
      ({ flowName }, index, all) =>
        flowName !== "" && all.findIndex((node) => node.flowName === flowName) === index,
    );
    return nodes.map(({ flowName, description }) => ({
      uri: `${PREFIX}${skillId}/${encodeURIComponent(flowName.toWellFormed())}`,
      name: `${skillId}/${flowName}`,
      description,
      mimeType,
    }));
  });
}

export async function readResource(engine: Engine, uri: string, caller: Caller) {
  const [skill, flow, ...rest] = uri.startsWith(PREFIX) ? uri.slice(PREFIX.length).split("/") : [];
  if (!skill || !flow || rest.length > 0) throw new ResourceNotFoundError(uri);
  try {
    return { uri, mimeType, text: await helpPage(engine, skill, decodeURIComponent(flow), caller) };
  } catch (error) {
    const unknown =
      error instanceof URIError || (isLuaSkillsError(error) && error.code === "not_found");
    throw unknown ? new ResourceNotFoundError(uri, error.message) : error;
  }
}

/** The values of one variable of the help template. */
export function templateValues(engine: Engine, variable: string, skill?: string): string[] {
  if (variable === "skill") return engine.listHelp().map(({ skillId }) => skillId);
  const help = variable === "flow" && findSkill(engine, skill);
  return help ? flowsOf(help) : [];
}

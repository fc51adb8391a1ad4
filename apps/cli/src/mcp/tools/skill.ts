import type { Entry, JsonObject } from "@luaskills-ts/core";
import type { Engine } from "@luaskills-ts/engine";
import type { Injection } from "../../injection.js";
import { publishableSchema, repairSchema, withoutProperties } from "../schema.js";
import type { Tool } from "../tool.js";
import { clientToolName } from "../tool-names.js";

export function skillTool(
  entry: Entry,
  engine: Engine,
  injection: Injection,
  clientBudget: JsonObject,
): Tool {
  const { canonicalName, skillDir } = entry;
  const injected = injection.valuesFor(entry.inputSchema);
  const hidden = Object.keys(injected);
  const fullSchema = withoutProperties(repairSchema(entry.inputSchema), hidden);
  return {
    name: clientToolName(canonicalName),
    description: entry.description.trim() || `The ${entry.localName} tool of ${entry.skillId}.`,
    inputSchema: publishableSchema(fullSchema),
    fullSchema,
    injected: hidden,
    async run(given, caller) {
      const args = { ...given, ...injected };
      const { content, overflowMode, templateHint } = await engine.call(canonicalName, args, {
        signal: caller.signal,
        origin: caller,
        context: { request: caller.request, clientBudget },
      });
      return { content, overflowMode, templateHint, skillDir };
    },
  };
}

import { z } from "zod";
import { optionalText } from "../schemas/common.js";
import { snakeKeys } from "../snake-keys.js";
import { engineOperation, type Operations } from "./define.js";

const address = { skill_id: z.string(), key: z.string() };
const item = { ...address, value: z.string() };

export const configOperations: Operations = {
  skill_config_list: engineOperation({
    summary: "The config of one skill or of all, by id and then key.",
    request: { skill_id: optionalText },
    result: z.array(z.object(item)),
    run: async ({ skill_id }, { engine }) =>
      (await engine.config.list(skill_id ?? undefined)).map(snakeKeys),
  }),
  skill_config_get: engineOperation({
    summary: "Reads one config value.",
    request: address,
    result: z.object({ found: z.boolean(), ...address, value: z.string().optional() }),
    async run({ skill_id, key }, { engine }) {
      const value = await engine.config.get(skill_id, key);
      const found = value !== undefined;
      return { found, skill_id, key, ...(found && { value }) };
    },
  }),
  skill_config_set: engineOperation({
    summary: "Writes one config value. The skill need not be installed.",
    request: item,
    result: z.object({ action: z.literal("set"), ...item }),
    async run({ skill_id, key, value }, { engine }) {
      await engine.config.set(skill_id, key, value);
      return { action: "set", skill_id, key, value };
    },
  }),
  skill_config_delete: engineOperation({
    summary: "Deletes one config value.",
    request: address,
    result: z.object({ action: z.literal("delete"), ...address, deleted: z.boolean() }),
    async run({ skill_id, key }, { engine }) {
      return {
        action: "delete",
        skill_id,
        key,
        deleted: await engine.config.delete(skill_id, key),
      };
    },
  }),
};

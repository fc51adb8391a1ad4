import { LuaSkillsError } from "@luaskills-ts/core";
import type { WorkerState } from "../state.js";
import { type Arguments, bind } from "./arguments.js";

export function cacheNamespace(state: WorkerState) {
  const { channel } = state;
  return bind(state, "cache", {
    put(args) {
      const ttlSecs = args.values.number(1);
      if (!args.isNil(1) && !(Number.isInteger(ttlSecs) && Number(ttlSecs) >= 0)) {
        throw new Error("ttl_sec must be a non-negative integer");
      }
      return channel.request("cache.put", { json: args.values.json(0, state.reading()), ttlSecs });
    },
    get: (args) => JSON.parse(channel.request("cache.get", args.name(0, "cache_id")) ?? "null"),
    delete: (args) => channel.request("cache.delete", args.name(0, "cache_id")),
  });
}

export function configNamespace(state: WorkerState) {
  const { channel } = state;
  const requireSkill = (name: string) => {
    if (state.current.skill) return;
    throw new LuaSkillsError(
      "unavailable",
      `vulcan.config.${name} requires one active skill context`,
    );
  };
  const keyFor = (name: string, args: Arguments) => {
    const key = args.name(0, "key");
    requireSkill(name);
    return key;
  };
  return bind(state, "config", {
    get: (args) => channel.request("config.get", keyFor("get", args)) ?? null,
    has: (args) => channel.request("config.get", keyFor("has", args)) !== undefined,
    set(args) {
      channel.request("config.set", { key: keyFor("set", args), value: args.text(1, "value") });
      return true;
    },
    delete: (args) => channel.request("config.delete", keyFor("delete", args)),
    list() {
      requireSkill("list");
      return Object.fromEntries(
        channel.request("config.list", null).map(({ key, value }) => [key, value]),
      );
    },
  });
}

import { LuaSkillsError } from "@luaskills-ts/core";
import type { Run } from "../calls/run.js";
import type { Cache, CachePlace } from "../stores/cache.js";
import type { ConfigStore } from "../stores/config.js";

function placeOf({ frame }: Run): CachePlace {
  return { owner: frame.skill?.id ?? "__runtime", scope: frame.toolName ?? "" };
}

function skillOf({ frame }: Run): string {
  if (frame.skill) return frame.skill.id;
  throw new LuaSkillsError("unavailable", "vulcan.config requires one active skill context");
}

export function storageServices(cache: Cache, config: ConfigStore) {
  return {
    "cache.put": ({ json, ttlSecs }: { json: string; ttlSecs?: number }, run: Run) =>
      cache.put(placeOf(run), json, ttlSecs, run.frame.limits.cacheBytes),
    "cache.get": (id: string, run: Run) => cache.get(placeOf(run), id),
    "cache.delete": (id: string, run: Run) => cache.delete(placeOf(run), id),

    "config.get": (key: string, run: Run) => config.get(skillOf(run), key),
    "config.set": ({ key, value }: { key: string; value: string }, run: Run) =>
      config.set(skillOf(run), key, value, run.frame.limits.configBytes),
    "config.delete": (key: string, run: Run) => config.delete(skillOf(run), key),
    "config.list": (_: null, run: Run) => config.list(skillOf(run)),
  };
}

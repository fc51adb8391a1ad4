import type { Value, ValueObject } from "@luaskills-ts/core";
import type { Skill } from "../check.js";

export function script(skill: Skill<"sqlite">, sql: string, params?: Value[]) {
  return skill.call("execute_script", { sql, params });
}

export async function rows(skill: Skill<"sqlite">, sql: string, params?: Value[]) {
  return (await skill.call("query_json", { sql, params })).rows as ValueObject[];
}

/** A query for the column `n`, from 1 to `limit`. With -1 it never ends. */
export function counting(limit: number): string {
  return `WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT ${limit})`;
}

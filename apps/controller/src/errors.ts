import { LuaSkillsError } from "@luaskills-ts/core";

export function refuse(message: string): never {
  throw new LuaSkillsError("invalid_argument", message);
}

/** Returns `value` trimmed. */
export function required(name: string, value: string): string {
  return value.trim() || refuse(`${name} must not be empty`);
}

export function specified<Value extends string>(name: string, value: Value | "unspecified"): Value {
  return value === "unspecified" ? refuse(`${name} must be specified`) : value;
}

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/**
 * JSON plus what it cannot hold. From Lua, a `Uint8Array` is a string that is not UTF-8; towards
 * Lua it becomes a string of those bytes, and a `bigint` becomes the nearest number.
 */
export type Value = null | boolean | number | bigint | string | Uint8Array | Value[] | ValueObject;
export interface ValueObject {
  [key: string]: Value | undefined;
}

export function isRecord(value: Json | undefined): value is JsonObject;
export function isRecord(value: Value | undefined): value is ValueObject;
export function isRecord(value: unknown): value is Record<string, unknown>;
export function isRecord(value: unknown): boolean {
  return (
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof Uint8Array)
  );
}

/** Orders strings by their UTF-8 bytes, as every sorted list in results and files is. */
export function compareBytes(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    const difference = (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

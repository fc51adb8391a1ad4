import type { JsonObject } from "@luaskills-ts/core";

/** One level of a TypeScript API value in the wire's spelling. */
export function snakeKeys(value: object): JsonObject {
  const rename = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [rename(key), field]));
}

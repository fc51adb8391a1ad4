import { isInt64, type SqlValue } from "@luaskills-ts/core/sqlite";
import type { Statement } from "./script.js";

/** Turns a list of values into the arguments of a better-sqlite3 statement. */
export type Binder = (values: readonly SqlValue[]) => unknown[];

/** better-sqlite3 wants bare `?` values in order, and the others in an object by name. */
export function binderFor({ slots }: Statement): Binder {
  const keys = slots.map((name) => name?.slice(1));
  const names = keys.filter((key) => key !== undefined);
  const clash = new Set(names).size < names.length;
  return (values) => {
    if (values.length !== keys.length) {
      const message = `Wrong number of parameters: got ${values.length}, needed ${keys.length}`;
      throw new RangeError(message);
    }
    const natives = values.map(toNative);
    if (names.length === 0) return natives;
    const named: Record<string, unknown> = Object.create(null);
    const bare = natives.filter((_, i) => keys[i] === undefined);
    for (const [i, key] of keys.entries()) {
      if (key === undefined) continue;
      if (!clash) named[key] = natives[i];
      else if (!(key in named)) {
        // `:a` and `@a` share a key, which is read once for each, in order.
        const turns = natives.filter((_, j) => keys[j] === key);
        Object.defineProperty(named, key, { get: () => turns.shift() });
      }
    }
    return [bare, named];
  };
}

function toNative(value: SqlValue): unknown {
  if (typeof value === "string" || value === null) return value;
  if (typeof value === "number") return isInt64(value) ? BigInt(value) : value;
  if (typeof value === "boolean") return BigInt(value);
  if (value.kind === "bytes") return Buffer.from(value.base64, "base64");
  return value.kind === "int64" ? BigInt(value.value) : Number(value.value);
}

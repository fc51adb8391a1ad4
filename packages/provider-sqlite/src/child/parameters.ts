import { isInt64, type SqlValue } from "@luaskills-ts/core/sqlite";
import type { Statement } from "./script.js";

/** The arguments for `statement.text`: bare `?` values in order, and the others by name. */
export function namedArguments(statement: Statement, values: readonly SqlValue[]): unknown[] {
  checkCount(statement, values);
  const bare: unknown[] = [];
  const named: Record<string, unknown> = Object.create(null);
  for (const [i, value] of values.entries()) {
    const key = statement.slots[i]?.slice(1);
    if (key === undefined) bare.push(toNative(value));
    else if (!(key in named)) named[key] = toNative(value);
    else {
      // `:a` and `@a` share a key, which better-sqlite3 reads once for each, in order.
      const turns = values.filter((_, j) => statement.slots[j]?.slice(1) === key).map(toNative);
      Object.defineProperty(named, key, { configurable: true, get: () => turns.shift() });
    }
  }
  return [bare, named];
}

/** The arguments for `statement.bareText`, which bind much quicker. */
export function bareArguments(statement: Statement, values: readonly SqlValue[]): unknown[] {
  checkCount(statement, values);
  const { order } = statement;
  const bound = new Array<unknown>(order.length);
  for (let i = 0; i < order.length; i++)
    bound[i] = toNative(values[(order[i] as number) - 1] ?? null);
  return bound;
}

function checkCount({ slots }: Statement, { length }: readonly SqlValue[]): void {
  if (length === slots.length) return;
  throw new RangeError(`Wrong number of parameters: got ${length}, needed ${slots.length}`);
}

function toNative(value: SqlValue): unknown {
  if (typeof value === "string" || value === null) return value;
  if (typeof value === "number") return isInt64(value) ? BigInt(value) : value;
  if (typeof value === "boolean") return BigInt(value);
  if (value.kind === "bytes") return Buffer.from(value.base64, "base64");
  return value.kind === "int64" ? BigInt(value.value) : Number(value.value);
}

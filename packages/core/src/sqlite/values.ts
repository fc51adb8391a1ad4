import { LuaSkillsError } from "../errors.js";
import { isRecord, type Value, type ValueObject } from "../json.js";

/**
 * A parameter in a form that survives JSON. A plain number is an INTEGER when `isInt64` says so,
 * and otherwise a REAL. `Number(value)` and `BigInt(value)` read the typed forms.
 */
export type SqlValue =
  | null
  | boolean
  | number
  | string
  | { readonly kind: "int64"; readonly value: string }
  | { readonly kind: "float64"; readonly value: number | string }
  | { readonly kind: "bytes"; readonly base64: string };

export function isInt64(value: number): boolean {
  return Number.isInteger(value) && value >= -(2 ** 63) && value < 2 ** 63;
}

export function invalid(message: string): LuaSkillsError {
  return new LuaSkillsError("invalid_argument", message);
}

/** `name` is asked only for an error, as a batch has many thousands of lists. */
export function parseValues(list: readonly Value[], name: () => string): SqlValue[] {
  if (list.every(isPlain)) return list as SqlValue[];
  return list.map((value, index) => {
    const parsed = parseValue(value);
    if (parsed instanceof Fault) throw invalid(`${name()}[${index}] ${parsed.reason}`);
    return parsed;
  });
}

const isPlain = (value: Value) => typeof value === "string" || Number.isFinite(value);

class Fault {
  constructor(readonly reason: string) {}
}

function parseValue(value: Value | undefined): SqlValue | Fault {
  if (value === undefined || value === null) return null;
  if (typeof value === "bigint") return int64(value);
  if (typeof value === "number" && !Number.isFinite(value)) return typed("float64", { value });
  if (typeof value !== "object") return value;
  if (value instanceof Uint8Array) return bytes(value);
  if (isRecord(value) && typeof value.kind === "string") return typed(value.kind, value);
  return new Fault("must contain only scalar values");
}

function typed(kind: string, { value, base64 }: ValueObject): SqlValue | Fault {
  const needs = (what: string) => new Fault(`of kind ${kind} needs ${what}`);
  switch (kind.trim().toLowerCase()) {
    case "null":
      return null;
    case "bool":
      return typeof value === "boolean" ? value : needs("a boolean `value`");
    case "int64":
      if (typeof value === "number" && isInt64(value)) return value;
      if (typeof value === "bigint") return int64(value);
      if (typeof value === "string" && /^-?\d{1,19}$/.test(value)) return int64(BigInt(value));
      return needs("a whole number or its digits as `value`");
    case "float64":
      if (typeof value !== "number") return needs("a number as `value`");
      return { kind: "float64", value: Number.isFinite(value) ? value : String(value) };
    case "string":
      return typeof value === "string" ? value : needs("UTF-8 text as `value`");
    case "bytes":
      return blob(base64, value) ?? needs("valid `base64`, or a string or byte list as `value`");
    default:
      return new Fault(`has the unsupported kind \`${kind}\``);
  }
}

function int64(value: bigint): SqlValue | Fault {
  return BigInt.asIntN(64, value) === value
    ? { kind: "int64", value: String(value) }
    : new Fault("does not fit in 64 bits");
}

function blob(base64: Value | undefined, value: Value | undefined): SqlValue | undefined {
  if (typeof base64 === "string") {
    const valid = base64.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(base64);
    return valid ? { kind: "bytes", base64 } : undefined;
  }
  if (typeof value === "string" || value instanceof Uint8Array) return bytes(value);
  return Array.isArray(value) && value.every(isByte) ? bytes(value) : undefined;
}

function isByte(value: Value): value is number {
  return typeof value === "number" && (value & 255) === value;
}

function bytes(value: string | Uint8Array | number[]): SqlValue {
  return { kind: "bytes", base64: Buffer.from(value).toString("base64") };
}

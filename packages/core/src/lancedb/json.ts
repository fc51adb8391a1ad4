import { LuaSkillsError } from "../errors.js";
import { isRecord, type Value } from "../json.js";
import { isLargeInteger, replaceNumbers } from "../json-numbers.js";

const LONG_INTEGER = /[:,[]\s*-?\d{16}/;
/** Marks digits on their way through `JSON.parse`. No column has a dot in its name. */
const DIGITS = ".digits";

/** Like `JSON.parse`, but an integer beyond 2^53 becomes a `bigint`. */
export function parseRows(text: string): Value {
  if (!LONG_INTEGER.test(text)) return JSON.parse(text);
  // Past 20 digits and a sign, only a float column can hold the number.
  const marked = replaceNumbers(text, (token) =>
    token.length <= 21 && isLargeInteger(token) ? `{"${DIGITS}":"${token}"}` : token,
  );
  return JSON.parse(marked, (_, value) => (value?.[DIGITS] ? BigInt(value[DIGITS]) : value));
}

const printsExactly = (item: Value) => typeof item === "number" && Math.abs(item) < 2 ** 53;

/** Like `JSON.stringify`, but every 64-bit integer keeps all its digits. */
export function stringifyRows(value: Value | undefined, field = ""): string {
  if (value instanceof Uint8Array) {
    throw new LuaSkillsError("invalid_argument", `field '${field}' is not valid UTF-8`);
  }
  if (Array.isArray(value)) {
    if (value.every(printsExactly)) return JSON.stringify(value);
    return `[${value.map((item) => stringifyRows(item, field)).join()}]`;
  }
  if (isRecord(value)) {
    const fields = Object.entries(value).map(
      ([name, item]) => `${JSON.stringify(name)}:${stringifyRows(item, name)}`,
    );
    return `{${fields.join()}}`;
  }
  const whole = typeof value === "number" && Number.isInteger(value) && Math.abs(value) < 2 ** 64;
  return whole || typeof value === "bigint" ? `${BigInt(value)}` : JSON.stringify(value ?? null);
}

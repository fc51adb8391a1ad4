import { compareBytes, LuaSkillsError } from "@luaskills-ts/core";
import type { SqlValue } from "@luaskills-ts/core/sqlite";
import type { Connection } from "./connection.js";
import { forEachRow } from "./execute.js";
import type { Script } from "./script.js";

const NEEDS_ESCAPE = /[^ !#-[\]-\uffff]/;

/** The rows as a compact array of objects, with keys in byte order. */
export function queryJson(
  connection: Connection,
  script: Script,
  params: readonly SqlValue[],
  maxBytes: number,
): string {
  let json = "";
  const refuse = () => {
    const message = `The query's result is over ${maxBytes} bytes; add a LIMIT or use query_stream`;
    return new LuaSkillsError("result_limit", message);
  };
  forEachRow(connection, script, params, (columns) => {
    json = "";
    const fields = [...new Map(columns.map(({ name }, index) => [name, index]))]
      .sort(([a], [b]) => compareBytes(a, b))
      .map(([name, index], i) => ({ index, key: `${i ? "," : "},{"}${JSON.stringify(name)}:` }));
    return (row) => {
      for (const { index, key } of fields) json += key + toJson(row[index]);
      if (json.length > maxBytes) throw refuse();
    };
  });
  if (json.length * 3 > maxBytes && Buffer.byteLength(json) > maxBytes) throw refuse();
  return json === "" ? "[]" : `[${json.slice(2)}}]`;
}

function toJson(value: unknown): string {
  if (typeof value === "string") {
    return NEEDS_ESCAPE.test(value) ? JSON.stringify(value) : `"${value}"`;
  }
  if (typeof value === "number") {
    return Number.isFinite(value) ? realToText(value) : `"${realToText(value)}"`;
  }
  return value instanceof Uint8Array ? `[${value.join()}]` : `${value}`;
}

/** The shortest digits that read back the same, and that cannot be taken for an integer. */
export function realToText(value: number): string {
  const size = Math.abs(value);
  if (size === Infinity) return value > 0 ? "inf" : "-inf";
  if (size === 0) return Object.is(value, 0) ? "0.0" : "-0.0";
  if (size >= 1e16 || size < 1e-5) return value.toExponential();
  return Number.isInteger(value) ? `${value}.0` : `${value}`;
}

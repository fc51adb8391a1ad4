import * as z from "zod/mini";
import { formatPath } from "../document.js";
import { LuaSkillsError } from "../errors.js";
import type { Value, ValueObject } from "../json.js";

export const MAX_PAYLOAD_BYTES = 50 * 2 ** 20;
const MAX_VECTOR_DIM = 2 ** 20;
/** With `.lance` added, the name must fit a file name. */
const TABLE_NAME = /^[\w.-]{1,240}$/;

const COLUMN_TYPES = [
  "string",
  "bool",
  "int32",
  "int64",
  "uint32",
  "uint64",
  "float32",
  "float64",
  "vector_float32",
] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];
export type LanceDbFormat = "json" | "arrow_ipc";

export interface ColumnDefinition {
  readonly name: string;
  readonly type: ColumnType;
  readonly vectorDim: number;
  readonly nullable: boolean;
}

export interface CreateTableRequest {
  readonly table: string;
  readonly columns: readonly ColumnDefinition[];
  readonly overwrite: boolean;
}

export interface UpsertRequest {
  readonly table: string;
  readonly format: LanceDbFormat;
  /** Encoded bytes, or the rows themselves. */
  readonly payload: Uint8Array | Value[];
  readonly keyColumns: readonly string[];
}

export interface SearchRequest {
  readonly table: string;
  readonly vector: number[];
  readonly limit: number;
  readonly filter: string;
  readonly vectorColumn: string;
  readonly format: LanceDbFormat;
}

export interface DeleteRequest {
  readonly table: string;
  readonly condition: string;
}

const expected = (what: string) => ({
  error: ({ input }: { input?: unknown }) =>
    input === undefined ? "is missing" : `must be ${what}`,
});
const text = z.string(expected("a UTF-8 string")).check(z.trim());
const flag = z.nullish(z.boolean(expected("a boolean")));
const count = z.nullish(z.uint32(expected("a whole number from 0")));
const list = <Item extends z.ZodMiniType>(item: Item) => z.array(item, expected("a list"));

const column = z.object(
  { name: text, column_type: text, vector_dim: count, nullable: flag },
  expected("a table"),
);
const named = { table_name: text };
const shapes = {
  create: z.object({ ...named, columns: list(column), overwrite_if_exists: flag }),
  upsert: z.object({ ...named, input_format: z.nullish(text), key_columns: z.nullish(list(text)) }),
  search: z.object({
    ...named,
    vector: list(z.number(expected("a finite number"))),
    limit: count,
    filter: z.nullish(text),
    vector_column: z.nullish(text),
    output_format: z.nullish(text),
  }),
  delete: z.object({ ...named, condition: text }),
  drop: z.object(named),
};

function refuse(message: string): never {
  throw new LuaSkillsError("invalid_argument", message);
}

function read<Fields extends { table_name: string }>(
  shape: z.ZodMiniType<Fields>,
  input: ValueObject,
): Fields {
  const { data, error } = shape.safeParse(input);
  if (error) {
    const { path = [], message } = error.issues[0] ?? {};
    refuse(`failed to parse input_json: field \`${formatPath(path)}\` ${message}`);
  }
  if (!TABLE_NAME.test(data.table_name)) {
    const shown = JSON.stringify(data.table_name.slice(0, 80));
    refuse(`invalid table name ${shown}: use 1 to 240 ASCII letters, digits, '_', '-' and '.'`);
  }
  return data;
}

const keyword = (name: string) => name.toLowerCase().replaceAll("-", "_");

function parseFormat(field: string, name: string, blank: LanceDbFormat): LanceDbFormat {
  const word = keyword(name);
  if (word === "" || word === "unspecified") return blank;
  if (word === "json" || word === "json_rows") return "json";
  if (word === "arrow" || word === "arrow_ipc") return "arrow_ipc";
  return refuse(`unsupported ${field}: ${name}; use json or arrow_ipc`);
}

function parseColumn(fields: z.infer<typeof column>): ColumnDefinition {
  const { name, column_type } = fields;
  // LanceDB accepts some of these and then cannot search or merge the table.
  if (name === "" || name === "_distance" || /[.`]/.test(name)) {
    refuse(`invalid column name '${name}': it may not be blank or _distance, or hold '.' or '\`'`);
  }
  const word = keyword(column_type).replace(/^boolean$/, "bool");
  const type =
    COLUMN_TYPES.find((known) => known === word) ??
    refuse(
      `column '${name}' has unsupported column_type: ${column_type}; use ${COLUMN_TYPES.join(", ")}`,
    );
  const vectorDim = fields.vector_dim ?? 0;
  if (type === "vector_float32" && (vectorDim < 1 || vectorDim > MAX_VECTOR_DIM)) {
    refuse(`vector column '${name}' must have a vector_dim from 1 to ${MAX_VECTOR_DIM}`);
  }
  return { name, type, vectorDim, nullable: fields.nullable ?? true };
}

export function parseCreateTable(input: ValueObject): CreateTableRequest {
  const fields = read(shapes.create, input);
  if (fields.columns.length === 0) refuse("columns must not be empty");
  const columns = fields.columns.map(parseColumn);
  const seen = new Set<string>();
  for (const { name } of columns) {
    if (seen.has(name)) refuse(`column '${name}' is defined twice`);
    seen.add(name);
  }
  return { table: fields.table_name, columns, overwrite: fields.overwrite_if_exists ?? false };
}

export function parseUpsert(input: ValueObject): UpsertRequest {
  const fields = read(shapes.upsert, input);
  const given = input.rows ?? input.data ?? refuse("vector_upsert requires rows or data");
  const payload = typeof given === "string" ? Buffer.from(given) : given;
  if (!(payload instanceof Uint8Array || Array.isArray(payload))) {
    refuse("rows must be a list of tables, or a string of JSON or Arrow IPC");
  }
  const implied = input.rows == null && payload instanceof Uint8Array ? "arrow_ipc" : "json";
  const format = parseFormat("input_format", fields.input_format ?? implied, "json");
  if (format === "arrow_ipc" && Array.isArray(payload)) {
    refuse("input_format arrow_ipc needs a string in data, not a table");
  }
  const keyColumns = [...new Set(fields.key_columns)];
  return { table: fields.table_name, format, payload, keyColumns };
}

export function parseSearch(input: ValueObject): SearchRequest {
  const fields = read(shapes.search, input);
  if (fields.vector.length === 0) refuse("vector must not be empty");
  if (!fields.vector.every((item) => Number.isFinite(Math.fround(item)))) {
    refuse("vector holds a number that is too large for float32");
  }
  return {
    table: fields.table_name,
    vector: fields.vector,
    limit: fields.limit || 10,
    filter: fields.filter ?? "",
    vectorColumn: fields.vector_column ?? "",
    format: parseFormat("output_format", fields.output_format ?? "json", "arrow_ipc"),
  };
}

export function parseDelete(input: ValueObject): DeleteRequest {
  const { table_name, condition } = read(shapes.delete, input);
  if (condition === "") refuse("condition must not be empty");
  return { table: table_name, condition };
}

export function parseDropTable(input: ValueObject): { readonly table: string } {
  return { table: read(shapes.drop, input).table_name };
}

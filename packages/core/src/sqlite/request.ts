import { messageOf } from "../errors.js";
import type { Value, ValueObject } from "../json.js";
import { isLargeInteger, replaceNumbers } from "../json-numbers.js";
import type { DatabaseAction } from "../seams/database.js";
import { invalid, parseValues, type SqlValue } from "./values.js";

export type TokenizerMode = "none" | "jieba";

const DEFAULT_CHUNK_BYTES = 1024 * 1024;
const MIN_CHUNK_BYTES = 64 * 1024;
const MAX_HITS = 200;

const statement = (input: ValueObject) => ({ sql: sql(input), params: params(input) });
const stream = (input: ValueObject) => ({ streamId: requiredCount(input, "stream_id") });
const index = (input: ValueObject) => ({ indexName: indexName(input), mode: mode(input) });

const PARSERS = {
  execute_script: statement,
  execute_batch: (input) => ({ sql: sql(input), items: items(input) }),
  query_json: (input) => ({ ...statement(input), exactIntegers: input.exact_integers === true }),
  query_stream: (input) => {
    const asked = count(input.chunk_bytes ?? input.chunk_size) || DEFAULT_CHUNK_BYTES;
    return { ...statement(input), chunkBytes: Math.max(asked, MIN_CHUNK_BYTES) };
  },
  query_stream_wait_metrics: stream,
  query_stream_chunk: (input) => ({ ...stream(input), index: requiredCount(input, "index") }),
  query_stream_close: stream,
  tokenize_text: (input) => ({
    text: required(input, "text"),
    mode: mode(input),
    searchMode: input.search_mode === true,
  }),
  upsert_custom_word: (input) => ({
    word: required(input, "word"),
    weight: count(input.weight) || 1,
  }),
  remove_custom_word: (input) => ({ word: required(input, "word") }),
  list_custom_words: () => ({}),
  ensure_fts_index: index,
  rebuild_fts_index: index,
  upsert_fts_document: (input) => ({
    ...index(input),
    id: required(input, "id"),
    filePath: required(input, "file_path"),
    title: text(input, "title"),
    content: text(input, "content"),
  }),
  delete_fts_document: (input) => ({ indexName: indexName(input), id: required(input, "id") }),
  search_fts: (input) => ({
    ...index(input),
    query: required(input, "query"),
    limit: Math.min(Math.max(count(input.limit) ?? 10, 1), MAX_HITS),
    offset: count(input.offset) ?? 0,
  }),
} satisfies Record<DatabaseAction<"sqlite">, (input: ValueObject) => object>;

/** A skill's input, checked and with its defaults. It survives JSON. */
export type SqliteRequest<Action extends DatabaseAction<"sqlite"> = DatabaseAction<"sqlite">> = {
  [A in Action]: { readonly action: A } & Readonly<ReturnType<(typeof PARSERS)[A]>>;
}[Action];

/** Throws `invalid_argument`. */
export function parseSqliteRequest<Action extends DatabaseAction<"sqlite">>(
  action: Action,
  input: ValueObject,
): SqliteRequest<Action> {
  return { action, ...PARSERS[action](input) } as SqliteRequest<Action>;
}

function text(input: ValueObject, name: string): string {
  const value = input[name];
  if (value instanceof Uint8Array) throw invalid(`field \`${name}\` is not valid UTF-8`);
  return typeof value === "string" ? value : "";
}

function required(input: ValueObject, name: string): string {
  const value = text(input, name);
  if (value.trim() === "") throw invalid(`missing or empty field \`${name}\``);
  return value;
}

function count(value: Value | undefined): number | undefined {
  const number = typeof value === "bigint" ? Number(value) : value;
  return Number.isSafeInteger(number) && Number(number) >= 0 ? Number(number) : undefined;
}

function requiredCount(input: ValueObject, name: string): number {
  const value = count(input[name]);
  if (value === undefined) throw invalid(`missing or invalid field \`${name}\``);
  return value;
}

function sql(input: ValueObject): string {
  const value = required(input, "sql");
  // SQLite would stop reading there, and drop the rest without a word.
  if (value.includes("\0")) throw invalid("field `sql` contains a NUL byte");
  return value;
}

function params(input: ValueObject): SqlValue[] {
  const given = input.params ?? [];
  if (!Array.isArray(given)) throw invalid("params must be an array");
  const json = text(input, "params_json").trim();
  if (json === "") return parseValues(given, () => "params");
  if (given.length > 0) throw invalid("provide either params or params_json, but not both");
  return parseValues(parseList(json), () => "params_json");
}

function parseList(json: string): Value[] {
  let list: Value;
  try {
    list = JSON.parse(replaceNumbers(json, typedNumber));
  } catch (error) {
    throw invalid(`params_json must be a JSON array of scalar values: ${messageOf(error)}`);
  }
  if (!Array.isArray(list)) throw invalid("params_json must be a JSON array of scalar values");
  return list;
}

/** Keeps what `JSON.parse` would lose: that 1.0 is a REAL, and the low bits of a large integer. */
function typedNumber(token: string): string {
  if (/[.eE]/.test(token)) return `{"kind":"float64","value":${token}}`;
  const exact = isLargeInteger(token) && BigInt.asIntN(64, BigInt(token)) === BigInt(token);
  return exact ? `{"kind":"int64","value":"${token}"}` : token;
}

function items({ items: lists }: ValueObject): SqlValue[][] {
  if (!Array.isArray(lists)) throw invalid("items must be an array of arrays");
  if (lists.length === 0) throw invalid("items must not be empty");
  return lists.map((list, row) => {
    if (!Array.isArray(list)) throw invalid(`items[${row}] must be an array`);
    return parseValues(list, () => `items[${row}]`);
  });
}

function mode(input: ValueObject): TokenizerMode {
  const given = text(input, input.tokenizer_mode === undefined ? "mode" : "tokenizer_mode");
  const name = given.trim().toLowerCase() || "none";
  if (name === "none" || name === "jieba") return name;
  throw invalid(`unsupported sqlite tokenizer mode: ${name}`);
}

function indexName(input: ValueObject): string {
  const name = required(input, "index_name").trim();
  if (!/^[A-Za-z_]\w*$/.test(name)) {
    throw invalid(`index_name \`${name}\` must match [A-Za-z_][A-Za-z0-9_]*`);
  }
  if (/^_vulcan_/i.test(name)) throw invalid(`index_name \`${name}\` must not start with _vulcan_`);
  return name;
}

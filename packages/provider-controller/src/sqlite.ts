import type { DatabaseAction, DatabaseCallScope, ValueObject } from "@luaskills-ts/core";
import {
  confineSqliteInput,
  executeResult,
  isInt64,
  parseSqliteRequest,
  queryResult,
  type SqliteRequest,
  type SqlValue,
  splitStatements,
} from "@luaskills-ts/core/sqlite";
import type { Remote, Work } from "./client.js";
import type { Message, Response } from "./protocol/index.js";
import type { Streams } from "./streams.js";

type Action = DatabaseAction<"sqlite">;
type Context = Remote & { readonly streams: Streams; readonly signal: AbortSignal };
type Methods = {
  [A in Action]: (request: SqliteRequest<A>, context: Context) => Promise<ValueObject>;
};

/** The guard is applied here, as the daemon knows nothing of a skill's permissions. */
export function prepareSqlite<A extends Action>(
  action: A,
  input: ValueObject,
  { guard, signal }: DatabaseCallScope,
  streams: Streams,
): Work {
  const request = parseSqliteRequest(action, confineSqliteInput(action, input, guard));
  return (remote) => METHODS[action](request, { ...remote, streams, signal });
}

function toWire(value: SqlValue): Message<"SqliteValue"> {
  if (value === null) return { null_value: {} };
  if (typeof value === "string") return { string_value: value };
  if (typeof value === "boolean") return { bool_value: value };
  if (typeof value === "number") {
    return isInt64(value) ? { int64_value: BigInt(value) } : { float64_value: value };
  }
  if (value.kind === "int64") return { int64_value: BigInt(value.value) };
  if (value.kind === "float64") return { float64_value: Number(value.value) };
  return { bytes_value: Buffer.from(value.base64, "base64") };
}

const uint32 = (count: number) => Math.min(count, 2 ** 32 - 1);

const statement = ({ sql, params }: Pick<SqliteRequest<"query_json">, "sql" | "params">) => ({
  sql,
  params: params.map(toWire),
});

const index = ({ indexName, mode }: Omit<SqliteRequest<"ensure_fts_index">, "action">) => ({
  index_name: indexName,
  tokenizer_mode: mode,
});

function executed(reply: Response<"ExecuteSqliteScript">, statementsExecuted: number) {
  return executeResult({
    message: reply.message,
    rowsChanged: Number(reply.rows_changed),
    lastInsertRowid: String(reply.last_insert_rowid),
    statementsExecuted,
  });
}

/** The protocol does not carry a script's count. */
function countStatements({ sql, params }: SqliteRequest<"execute_script">): number {
  if (params.length > 0) return 1;
  let count = 0;
  for (const { pieces } of splitStatements(sql)) count += pieces;
  return count;
}

const METHODS: Methods = {
  execute_script: async (request, { send }) =>
    executed(await send("ExecuteSqliteScript", statement(request)), countStatements(request)),

  async execute_batch({ sql, items }, { send }) {
    const lists = items.map((params) => ({ params: params.map(toWire) }));
    const reply = await send("ExecuteSqliteBatch", { sql, items: lists });
    return executed(reply, Number(reply.statements_executed));
  },

  async query_json(request, { send }) {
    const { json_data } = await send("QuerySqliteJson", statement(request));
    return queryResult(json_data, request.exactIntegers);
  },

  async query_stream(request, { send, session, streams, signal }) {
    const query = { ...statement(request), target_chunk_size: request.chunkBytes };
    const { stream_id } = await send("QuerySqliteStream", query);
    return { stream_id: streams.add(session, stream_id, signal), metrics_ready: false };
  },

  query_stream_wait_metrics: ({ streamId }, { send, session, streams }) =>
    streams.use(streamId, session, async (stream_id) => ({
      stream_id: streamId,
      metrics_ready: true,
      ...(await send("QuerySqliteStreamWaitMetrics", { stream_id })),
    })),

  query_stream_chunk: ({ streamId, index }, { send, session, streams }) =>
    streams.use(streamId, session, async (stream_id) => {
      const { chunk } = await send("QuerySqliteStreamChunk", { stream_id, index });
      const chunk_base64 = Buffer.from(chunk).toString("base64");
      return { stream_id: streamId, index, byte_count: chunk.length, chunk_base64 };
    }),

  query_stream_close: ({ streamId }, { send, session, streams }) =>
    streams.use(streamId, session, async (stream_id) => {
      streams.delete(streamId);
      await send("QuerySqliteStreamClose", { stream_id });
      return {
        stream_id: streamId,
        message: `query_stream handle ${streamId} closed successfully`,
      };
    }),

  tokenize_text: ({ text, mode, searchMode }, { send }) =>
    send("TokenizeSqliteText", { text, tokenizer_mode: mode, search_mode: searchMode }),

  async upsert_custom_word(request, { send }) {
    const entry = { word: request.word, weight: uint32(request.weight) };
    return { ...(await send("UpsertSqliteCustomWord", entry)), ...entry };
  },

  remove_custom_word: async ({ word }, { send }) => ({
    ...(await send("RemoveSqliteCustomWord", { word })),
    word,
  }),

  async list_custom_words(_, { send }) {
    const reply = await send("ListSqliteCustomWords", {});
    return { ...reply, total: reply.words.length };
  },

  ensure_fts_index: (request, { send }) => send("EnsureSqliteFtsIndex", index(request)),

  rebuild_fts_index: (request, { send }) => send("RebuildSqliteFtsIndex", index(request)),

  async upsert_fts_document(request, { send }) {
    const { id, filePath, title, content } = request;
    const document = { ...index(request), id, file_path: filePath, title, content };
    return { ...(await send("UpsertSqliteFtsDocument", document)), id };
  },

  delete_fts_document: async ({ indexName, id }, { send }) => ({
    ...(await send("DeleteSqliteFtsDocument", { index_name: indexName, id })),
    id,
  }),

  search_fts(request, { send }) {
    const { query, limit, offset } = request;
    return send("SearchSqliteFts", { ...index(request), query, limit, offset: uint32(offset) });
  },
};

import type { Value, ValueObject } from "@luaskills-ts/core";
import {
  type Message,
  type Request,
  type Rpc,
  SQLITE_DEFAULTS,
} from "@luaskills-ts/provider-controller/protocol";
import { createSqliteProvider } from "@luaskills-ts/provider-sqlite";
import { refuse, required } from "../errors.js";
import { backendStatus } from "../space.js";
import { type Context, type Handlers, open, withDefaults } from "./context.js";
import type { FtsRpc } from "./fts.js";

function toOptions(given: Request<"EnableSqlite">) {
  const request = withDefaults(given, SQLITE_DEFAULTS);
  return {
    busyTimeoutMs: request.busy_timeout_ms,
    journalMode: request.journal_mode,
    synchronous: request.synchronous,
    foreignKeys: request.foreign_keys,
    tempStore: request.temp_store,
    walAutocheckpointPages: request.wal_autocheckpoint_pages,
    cacheSizeKib: Math.abs(Number(request.cache_size_kib)),
    mmapSizeBytes: request.mmap_size_bytes,
    trustedSchema: request.trusted_schema,
    readOnly: request.read_only,
    lockFile: request.enforce_db_file_lock,
  };
}

function fromWire(value: Message<"SqliteValue">): Value {
  if (value.null_value) return null;
  if (value.float64_value !== undefined) return { kind: "float64", value: value.float64_value };
  const scalar = value.int64_value ?? value.string_value ?? value.bytes_value ?? value.bool_value;
  return scalar ?? refuse("a SQLite value has no kind");
}

const statement = ({ sql, params }: Request<"QuerySqliteJson">) => ({
  sql,
  params: params.map(fromWire),
});

async function execute(
  action: "execute_script" | "execute_batch",
  request: Request<"ListSqliteCustomWords">,
  input: ValueObject,
  context: Context,
) {
  const { call } = await open("sqlite", request, context);
  const result = await call<{ last_insert_rowid: number; last_insert_rowid_text?: string }>(
    action,
    input,
  );
  return {
    ...result,
    last_insert_rowid: BigInt(result.last_insert_rowid_text ?? result.last_insert_rowid),
  };
}

function callStream<Result = object>(
  action: "query_stream_wait_metrics" | "query_stream_chunk" | "query_stream_close",
  request: Request<"QuerySqliteStreamClose">,
  { session, signal }: Context,
): Promise<Result> {
  const { streams } = session();
  return streams.use(request.stream_id, async ({ database, innerId }) => {
    if (action === "query_stream_close") streams.delete(request.stream_id);
    return (await database.call(action, { ...request, stream_id: innerId }, { signal })) as Result;
  });
}

export const sqliteHandlers: Handlers<Exclude<Extract<Rpc, `${string}Sqlite${string}`>, FtsRpc>> = {
  async EnableSqlite(request, { state, session }) {
    const space = state.registry.space(session(), request.space_id);
    const path = space.confine(required("db_path", request.db_path), process.cwd());
    const options = toOptions(request);
    const settings = JSON.stringify(options);
    const provider = state.provider(settings, () => createSqliteProvider(options));
    await state.registry.enable(session(), request, { provider, path, settings });
    return { backend: backendStatus(path) };
  },

  DisableSqlite: async (request, { state, session }) => ({
    disabled: await state.registry.disable(session(), "sqlite", request),
  }),

  ExecuteSqliteScript: (request, context) =>
    execute("execute_script", request, statement(request), context),

  ExecuteSqliteBatch(request, context) {
    const items = request.items.map(({ params }) => params.map(fromWire));
    return execute("execute_batch", request, { sql: request.sql, items }, context);
  },

  QuerySqliteJson: async (request, context) =>
    (await open("sqlite", request, context)).call("query_json", statement(request)),

  async QuerySqliteStream(request, context) {
    const { database, call } = await open("sqlite", request, context);
    const input = { ...statement(request), chunk_bytes: request.target_chunk_size };
    const opened = await call<{ stream_id: number }>("query_stream", input);
    const stream_id = ++context.state.lastStreamId;
    context.session().streams.add(stream_id, { database, innerId: opened.stream_id });
    return { stream_id, metrics_ready: false };
  },

  QuerySqliteStreamWaitMetrics: (request, context) =>
    callStream("query_stream_wait_metrics", request, context),

  async QuerySqliteStreamChunk(request, context) {
    const read = await callStream<{ chunk_base64: string }>("query_stream_chunk", request, context);
    return { chunk: Buffer.from(read.chunk_base64, "base64") };
  },

  async QuerySqliteStreamClose(request, context) {
    await callStream("query_stream_close", request, context);
    return { closed: true };
  },
};

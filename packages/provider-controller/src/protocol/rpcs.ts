import { SESSION } from "./messages.js";

// Each entry is [request, response]. A field's number is its position from 1.

const BINDING = { ...SESSION, space_id: "string", binding_id: "string" } as const;
const OUTCOME = { success: "bool", message: "string" } as const;
const CHANGED = { ...OUTCOME, affected_rows: "uint64" } as const;

const CONTROL = {
  GetStatus: [{}, { status: "ControllerStatusSnapshot" }],
  RegisterClient: [
    {
      client_name: "string",
      host_kind: "string",
      process_id: "uint32",
      process_name: "string",
      lease_ttl_secs: "uint64",
    },
    { client: "ClientLeaseSnapshot" },
  ],
  RenewClientLease: [{ ...SESSION, lease_ttl_secs: "uint64" }, { client: "ClientLeaseSnapshot" }],
  UnregisterClient: [SESSION, { removed: "bool" }],
  ListClients: [SESSION, { clients: "ClientLeaseSnapshot[]" }],
  AttachSpace: [
    {
      ...SESSION,
      space_id: "string",
      space_label: "string",
      space_kind: "SpaceKind",
      space_root: "string",
    },
    { space: "SpaceSnapshot" },
  ],
  DetachSpace: [
    { ...SESSION, space_id: "string" },
    { detached: "bool", space: "SpaceSnapshot" },
  ],
  ListSpaces: [SESSION, { spaces: "SpaceSnapshot[]" }],
} as const;

const SQLITE = {
  EnableSqlite: [
    {
      ...BINDING,
      db_path: "string",
      connection_pool_size: "uint32",
      busy_timeout_ms: "uint64",
      journal_mode: "string",
      synchronous: "string",
      foreign_keys: "bool",
      temp_store: "string",
      wal_autocheckpoint_pages: "uint32",
      cache_size_kib: "int64",
      mmap_size_bytes: "uint64",
      enforce_db_file_lock: "bool",
      read_only: "bool",
      allow_uri_filenames: "bool",
      trusted_schema: "bool",
      defensive: "bool",
    },
    { backend: "BackendStatus" },
  ],
  DisableSqlite: [BINDING, { disabled: "bool" }],
  ExecuteSqliteScript: [
    { ...BINDING, sql: "string", params: "SqliteValue[]" },
    { ...OUTCOME, rows_changed: "int64", last_insert_rowid: "int64" },
  ],
  ExecuteSqliteBatch: [
    { ...BINDING, sql: "string", items: "ExecuteSqliteBatchItem[]" },
    { ...OUTCOME, rows_changed: "int64", last_insert_rowid: "int64", statements_executed: "int64" },
  ],
  QuerySqliteJson: [
    { ...BINDING, sql: "string", params: "SqliteValue[]" },
    { json_data: "string", row_count: "uint64" },
  ],
  QuerySqliteStream: [
    { ...BINDING, sql: "string", params: "SqliteValue[]", target_chunk_size: "uint64" },
    { stream_id: "uint64", metrics_ready: "bool" },
  ],
  QuerySqliteStreamWaitMetrics: [
    { ...SESSION, stream_id: "uint64" },
    { row_count: "uint64", chunk_count: "uint64", total_bytes: "uint64" },
  ],
  QuerySqliteStreamChunk: [
    { ...SESSION, stream_id: "uint64", index: "uint64" },
    { chunk: "bytes" },
  ],
  QuerySqliteStreamClose: [{ ...SESSION, stream_id: "uint64" }, { closed: "bool" }],
  TokenizeSqliteText: [
    { ...BINDING, tokenizer_mode: "SqliteTokenizerMode", text: "string", search_mode: "bool" },
    {
      tokenizer_mode: "string",
      normalized_text: "string",
      tokens: "string[]",
      fts_query: "string",
    },
  ],
  ListSqliteCustomWords: [BINDING, { ...OUTCOME, words: "SqliteCustomWordItem[]" }],
  UpsertSqliteCustomWord: [{ ...BINDING, word: "string", weight: "uint32" }, CHANGED],
  RemoveSqliteCustomWord: [{ ...BINDING, word: "string" }, CHANGED],
  EnsureSqliteFtsIndex: [
    { ...BINDING, index_name: "string", tokenizer_mode: "SqliteTokenizerMode" },
    { ...OUTCOME, index_name: "string", tokenizer_mode: "string" },
  ],
  RebuildSqliteFtsIndex: [
    { ...BINDING, index_name: "string", tokenizer_mode: "SqliteTokenizerMode" },
    { ...OUTCOME, index_name: "string", tokenizer_mode: "string", reindexed_rows: "uint64" },
  ],
  UpsertSqliteFtsDocument: [
    {
      ...BINDING,
      index_name: "string",
      tokenizer_mode: "SqliteTokenizerMode",
      id: "string",
      file_path: "string",
      title: "string",
      content: "string",
    },
    { ...CHANGED, index_name: "string" },
  ],
  DeleteSqliteFtsDocument: [
    { ...BINDING, index_name: "string", id: "string" },
    { ...CHANGED, index_name: "string" },
  ],
  SearchSqliteFts: [
    {
      ...BINDING,
      index_name: "string",
      tokenizer_mode: "SqliteTokenizerMode",
      query: "string",
      limit: "uint32",
      offset: "uint32",
    },
    {
      ...OUTCOME,
      index_name: "string",
      tokenizer_mode: "string",
      normalized_query: "string",
      fts_query: "string",
      source: "string",
      query_mode: "string",
      total: "uint64",
      hits: "SqliteSearchFtsHit[]",
    },
  ],
} as const;

const LANCEDB = {
  EnableLanceDb: [
    {
      ...BINDING,
      default_db_path: "string",
      db_root: "string",
      read_consistency_interval_ms: "uint64",
      max_upsert_payload: "uint64",
      max_search_limit: "uint64",
      max_concurrent_requests: "uint64",
    },
    { backend: "BackendStatus" },
  ],
  DisableLanceDb: [BINDING, { disabled: "bool" }],
  CreateLanceDbTable: [
    {
      ...BINDING,
      table_name: "string",
      columns: "LanceDbColumnDef[]",
      overwrite_if_exists: "bool",
    },
    { message: "string" },
  ],
  UpsertLanceDb: [
    {
      ...BINDING,
      table_name: "string",
      input_format: "LanceDbInputFormat",
      data: "bytes",
      key_columns: "string[]",
    },
    {
      message: "string",
      version: "uint64",
      input_rows: "uint64",
      inserted_rows: "uint64",
      updated_rows: "uint64",
      deleted_rows: "uint64",
    },
  ],
  SearchLanceDb: [
    {
      ...BINDING,
      table_name: "string",
      vector: "float[]",
      limit: "uint32",
      filter: "string",
      vector_column: "string",
      output_format: "LanceDbOutputFormat",
    },
    { message: "string", format: "string", rows: "uint64", data: "bytes" },
  ],
  DeleteLanceDb: [
    { ...BINDING, table_name: "string", condition: "string" },
    { message: "string", version: "uint64", deleted_rows: "uint64" },
  ],
  DropLanceDbTable: [{ ...BINDING, table_name: "string" }, { message: "string" }],
} as const;

export const RPCS = { ...CONTROL, ...SQLITE, ...LANCEDB } as const;

// The package `vldb.controller.v1`. A field's number is its position from 1 and an enum value's
// is its position from 0, so only ever add at the end.

export const SESSION = { client_session_id: "string" } as const;

export const ENUMS = {
  ControllerProcessMode: ["unspecified", "service", "managed"],
  SpaceKind: ["unspecified", "root", "user", "project"],
  SqliteTokenizerMode: ["unspecified", "none", "jieba"],
  LanceDbColumnType: [
    "unspecified",
    "string",
    "int64",
    "float64",
    "bool",
    "vector_float32",
    "float32",
    "uint64",
    "int32",
    "uint32",
  ],
  LanceDbInputFormat: ["unspecified", "json", "arrow_ipc"],
  LanceDbOutputFormat: ["unspecified", "arrow_ipc", "json"],
} as const;

/** The one message whose fields are alternatives. */
export const ONE_OF = "SqliteValue";

export const MESSAGES = {
  BackendStatus: { enabled: "bool", mode: "string", target: "string" },
  SpaceSnapshot: {
    space_id: "string",
    space_label: "string",
    space_kind: "SpaceKind",
    space_root: "string",
    attached_clients: "uint32",
    sqlite: "BackendStatus",
    lancedb: "BackendStatus",
  },
  ClientLeaseSnapshot: {
    ...SESSION,
    client_name: "string",
    host_kind: "string",
    process_id: "uint32",
    process_name: "string",
    last_seen_unix_ms: "uint64",
    expires_at_unix_ms: "uint64",
    attached_space_ids: "string[]",
  },
  ControllerStatusSnapshot: {
    process_mode: "ControllerProcessMode",
    bind_addr: "string",
    started_at_unix_ms: "uint64",
    last_request_at_unix_ms: "uint64",
    minimum_uptime_secs: "uint64",
    idle_timeout_secs: "uint64",
    default_lease_ttl_secs: "uint64",
    active_clients: "uint32",
    attached_spaces: "uint32",
    inflight_requests: "uint32",
    shutdown_candidate: "bool",
  },
  NullValue: {},
  SqliteValue: {
    int64_value: "sint64",
    float64_value: "double",
    string_value: "string",
    bytes_value: "bytes",
    bool_value: "bool",
    null_value: "NullValue",
  },
  LanceDbColumnDef: {
    name: "string",
    column_type: "LanceDbColumnType",
    vector_dim: "uint32",
    nullable: "bool",
  },
  ExecuteSqliteBatchItem: { params: "SqliteValue[]" },
  SqliteCustomWordItem: { word: "string", weight: "uint64" },
  SqliteSearchFtsHit: {
    id: "string",
    file_path: "string",
    title: "string",
    title_highlight: "string",
    content_snippet: "string",
    score: "double",
    rank: "uint64",
    raw_score: "double",
  },
} as const;

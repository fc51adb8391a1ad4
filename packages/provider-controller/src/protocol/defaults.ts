// What zero or blank means in an Enable call. Clients share a database only if their settings agree.

export const SQLITE_DEFAULTS = Object.freeze({
  connection_pool_size: 8,
  busy_timeout_ms: 5000,
  journal_mode: "WAL",
  synchronous: "NORMAL",
  temp_store: "MEMORY",
  wal_autocheckpoint_pages: 1000,
  cache_size_kib: 65536n,
  mmap_size_bytes: 268435456,
});

export const LANCEDB_DEFAULTS = Object.freeze({
  max_upsert_payload: 50 * 2 ** 20,
  max_search_limit: 10_000,
  max_concurrent_requests: 500,
});

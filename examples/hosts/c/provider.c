/* A host with several skills would keep a database for each request->binding.binding_tag. */
#include "provider.h"
#include <string.h>

static int32_t copy_to(FfiOwnedBuffer *target, const char *text) {
  return luaskills_ffi_buffer_clone((const uint8_t *)text, strlen(text), target, NULL);
}

/* SQLite's own JSON functions read the input, so this example needs no JSON library. */
static sqlite3_stmt *select_from(sqlite3 *db, const char *sql, FfiBorrowedBuffer input) {
  sqlite3_stmt *statement = NULL;
  sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
  sqlite3_bind_text(statement, 1, (const char *)input.ptr, (int)input.len, SQLITE_STATIC);
  return statement;
}

/* NULL if the SQL is missing or wrong. */
static sqlite3_stmt *prepare(sqlite3 *db, FfiBorrowedBuffer input) {
  sqlite3_stmt *statement = NULL;
  sqlite3_stmt *sql = select_from(db, "SELECT coalesce(json_extract(?1, '$.sql'), '')", input);
  sqlite3_stmt *params = select_from(db, "SELECT value FROM json_each(?1, '$.params')", input);
  if (sqlite3_step(sql) == SQLITE_ROW) {
    sqlite3_prepare_v2(db, (const char *)sqlite3_column_text(sql, 0), -1, &statement, NULL);
  }
  for (int i = 1; statement && sqlite3_step(params) == SQLITE_ROW; i++) {
    sqlite3_bind_value(statement, i, sqlite3_column_value(params, 0));
  }
  sqlite3_finalize(sql);
  sqlite3_finalize(params);
  return statement;
}

static void append_row(sqlite3_str *out, sqlite3_stmt *row) {
  sqlite3_stmt *pair = NULL;
  sqlite3_prepare_v2(sqlite3_db_handle(row), "SELECT json_quote(?1) || ':' || json_quote(?2)", -1,
                     &pair, NULL);
  for (int i = 0; i < sqlite3_column_count(row); i++) {
    sqlite3_bind_text(pair, 1, sqlite3_column_name(row, i), -1, SQLITE_STATIC);
    sqlite3_bind_value(pair, 2, sqlite3_column_value(row, i));
    sqlite3_step(pair);
    sqlite3_str_appendf(out, "%s%s", i == 0 ? "{" : ",", sqlite3_column_text(pair, 0));
    sqlite3_reset(pair);
  }
  sqlite3_str_appendall(out, "}");
  sqlite3_finalize(pair);
}

int32_t serve_sqlite(const FfiSqliteProviderRequest *request, void *user_data,
                     FfiOwnedBuffer *response_out, FfiOwnedBuffer *error_out) {
  sqlite3 *db = user_data;
  int supported = request->action == FFI_SQLITE_PROVIDER_ACTION_EXECUTE_SCRIPT ||
                  request->action == FFI_SQLITE_PROVIDER_ACTION_QUERY_JSON;
  sqlite3_stmt *statement = supported ? prepare(db, request->input_json) : NULL;
  if (!statement) {
    copy_to(error_out, supported ? "the SQL is not valid" : "this host does not serve that action");
    return 1;
  }
  sqlite3_str *out = sqlite3_str_new(db);
  sqlite3_str_appendall(out, "{\"success\":true,\"rows\":[");
  int count = 0;
  int status;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    if (count++ > 0) sqlite3_str_appendall(out, ",");
    append_row(out, statement);
  }
  sqlite3_str_appendf(out, "],\"row_count\":%d}", count);
  if (status == SQLITE_DONE) {
    copy_to(response_out, sqlite3_str_value(out));
  } else {
    copy_to(error_out, sqlite3_errmsg(db));
  }
  sqlite3_free(sqlite3_str_finish(out));
  sqlite3_finalize(statement);
  return status != SQLITE_DONE;
}

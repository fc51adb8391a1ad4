/* Host-owned databases on the standard transport. */
#include "support.h"
#include <string.h>

static int32_t sqlite(const FfiSqliteProviderRequest *request, void *user_data,
                      FfiOwnedBuffer *response_out, FfiOwnedBuffer *error_out) {
  const FfiRuntimeDatabaseBindingContext *binding = &request->binding;
  CHECK(strcmp(binding->binding_tag, "ROOT-store") == 0 &&
        strcmp(binding->skill_dir_name, "store") == 0);
  CHECK(binding->database_kind == FFI_DATABASE_KIND_SQLITE);
  CHECK(strstr(binding->default_database_path, "/sqlite/store/store.sqlite3") != NULL);
  if (request->action == FFI_SQLITE_PROVIDER_ACTION_LIST_CUSTOM_WORDS) return 0;
  if (request->action == FFI_SQLITE_PROVIDER_ACTION_SEARCH_FTS) fill(error_out, "no index");
  CHECK(equals((FfiOwnedBuffer){(uint8_t *)request->input_json.ptr, request->input_json.len},
               "{\"q\":1}"));
  fill(response_out, user_data);
  return 0;
}

static int32_t lancedb(const FfiLanceDbProviderRequest *request, void *user_data,
                       FfiOwnedBuffer *meta_out, FfiOwnedBuffer *data_out,
                       FfiOwnedBuffer *error_out) {
  CHECK(request->binding.database_kind == FFI_DATABASE_KIND_LANCEDB && !user_data &&
        !error_out->ptr);
  if (request->action != FFI_LANCEDB_PROVIDER_ACTION_VECTOR_SEARCH) return 0;
  fill(meta_out, "{\"format\":\"arrow_ipc\"}");
  *data_out = (FfiOwnedBuffer){luaskills_ffi_bytes_clone((const uint8_t *)"\xff\0\1", 3), 3};
  return 0;
}

static uint64_t engine_with_providers(const char *folder) {
  FfiLuaEngineOptions options = default_options();
  options.host.sqlite_provider_mode = FFI_PROVIDER_MODE_HOST_CALLBACK;
  options.host.lancedb_provider_mode = FFI_PROVIDER_MODE_HOST_CALLBACK;
  uint64_t engine = new_engine(options);
  OK(luaskills_ffi_load_from_dirs(engine, runtime_path(folder), NULL, &error));
  return engine;
}

void test_providers(void) {
  OK(luaskills_ffi_set_sqlite_provider_callback(sqlite, "{\"from\":\"first\"}", &error));
  uint64_t first = engine_with_providers("sqlite");
  OK(luaskills_ffi_set_sqlite_provider_callback(sqlite, "{\"from\":\"second\"}", &error));
  uint64_t second = engine_with_providers("sqlite");
  OK(luaskills_ffi_set_sqlite_provider_callback(NULL, NULL, &error));

  const char *query = "return vulcan.sqlite.query_json({ q = 1 }).from";
  CHECK(skill_gives(first, "store-eval", query, "first"));
  CHECK(skill_gives(second, "store-eval", query, "second"));
  CHECK(skill_gives(first, "store-eval",
                    "return tostring(select(2, pcall(vulcan.sqlite.search_fts, { q = 1 })))",
                    "no index"));
  CHECK(skill_gives(first, "store-eval",
                    "return tostring(select(2, pcall(vulcan.sqlite.list_custom_words)))", "empty"));

  OK(luaskills_ffi_set_lancedb_provider_callback(lancedb, NULL, &error));
  uint64_t vectors = engine_with_providers("lancedb");
  CHECK(skill_gives(vectors, "vectors-eval",
                    "return table.concat({ vulcan.lancedb.vector_search({ output_format = 'arrow' "
                    "}).data:byte(1, -1) }, ' ')",
                    "255 0 1"));
  CHECK(
      skill_gives(vectors, "vectors-eval", "return type(vulcan.lancedb.drop_table({}))", "table"));
}

/* A host on the struct ABI. Usage: host RUNTIME_DIR OWNER/REPO GITHUB_API_URL */
#include "luaskills_ffi.h"
#include "provider.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For "%.*s": a buffer has no terminating NUL. */
#define TEXT(buffer) (int)(buffer).len, (buffer).ptr ? (const char *)(buffer).ptr : ""

enum { AUTHORITY = LUASKILLS_SKILL_AUTHORITY_DELEGATED_TOOL };

static FfiOwnedBuffer error;

static void check(int32_t status) {
  if (status == 0) return;
  fprintf(stderr, "error: %.*s\n", TEXT(error));
  luaskills_ffi_buffer_free(error);
  exit(1);
}

static FfiBorrowedBuffer json(const char *text) {
  return (FfiBorrowedBuffer){(const uint8_t *)text, strlen(text)};
}

static uint64_t create_engine(sqlite3 *database, const char *api_url) {
  /* An engine keeps the provider that is set when it is created. */
  check(luaskills_ffi_set_sqlite_provider_callback(serve_sqlite, database, &error));
  FfiLuaEngineOptions options = {
      .pool = {.min_size = 1, .max_size = 4, .idle_ttl_secs = 60},
      .host = {.dependency_dir_name = "dependencies",
               .state_dir_name = "state",
               .database_dir_name = "databases",
               .allow_network_download = 1,
               .github_api_base_url = api_url,
               .sqlite_provider_mode = FFI_PROVIDER_MODE_HOST_CALLBACK,
               .sqlite_callback_mode = FFI_CALLBACK_MODE_STANDARD},
  };
  uint64_t engine;
  check(luaskills_ffi_engine_new(&options, &engine, &error));
  return engine;
}

static void list_tools(uint64_t engine) {
  FfiRuntimeEntryDescriptorList *entries;
  check(luaskills_ffi_list_entries(engine, AUTHORITY, &entries, &error));
  for (size_t i = 0; i < entries->len; i++)
    printf("tool: %.*s\n", TEXT(entries->items[i].canonical_name));
  luaskills_ffi_entry_list_free(entries);
}

static void run(uint64_t engine) {
  FfiRuntimeInvocationResult *result;
  check(luaskills_ffi_call_skill(engine, "guestbook-sign", json("{\"name\":\"Ada\"}"), NULL,
                                 &result, &error));
  printf("call: %.*s\n", TEXT(result->content));
  luaskills_ffi_invocation_result_free(result);

  FfiOwnedBuffer value;
  check(
      luaskills_ffi_run_lua(engine, "return args.n * 2", json("{\"n\":21}"), NULL, &value, &error));
  printf("lua: %.*s\n", TEXT(value));
  luaskills_ffi_buffer_free(value);
}

static void query(uint64_t engine) {
  FfiOwnedBuffer owner;
  check(luaskills_ffi_skill_name_for_tool(engine, AUTHORITY, "guestbook-sign", &owner, &error));
  printf("owner: %.*s\n", TEXT(owner));
  luaskills_ffi_buffer_free(owner);

  FfiRuntimeHelpDetail *help;
  check(luaskills_ffi_render_skill_help_detail(engine, AUTHORITY, "guestbook", "main", json(""),
                                               &help, &error));
  printf("help: %.*s", TEXT(help->content));
  luaskills_ffi_help_detail_free(help);
}

static void show_presence(uint64_t engine, const char *when) {
  uint8_t present;
  check(luaskills_ffi_is_skill(engine, AUTHORITY, "guestbook-sign", &present, &error));
  printf("%s: %s\n", when, present ? "present" : "absent");
}

static void manage(uint64_t engine, const FfiRuntimeSkillRoot roots[2], const char *repository) {
  check(luaskills_ffi_disable_skill(engine, roots, 2, "guestbook", "a short break", &error));
  show_presence(engine, "disabled");
  check(luaskills_ffi_enable_skill(engine, roots, 2, "guestbook", &error));
  show_presence(engine, "enabled");

  FfiSkillInstallRequest request = {.source = repository, .source_type = FFI_SOURCE_TYPE_GITHUB};
  FfiSkillApplyResult *result;
  check(luaskills_ffi_install_skill(engine, roots, 2, &request, &result, &error));
  printf("install: %.*s %.*s\n", TEXT(result->skill_id), TEXT(result->status));
  luaskills_ffi_skill_apply_result_free(result);
}

int main(int argc, char **argv) {
  sqlite3 *database;
  if (argc != 4 || sqlite3_open(":memory:", &database) != SQLITE_OK) {
    fputs("usage: host RUNTIME_DIR OWNER/REPO GITHUB_API_URL\n", stderr);
    return 2;
  }
  char *system_dir = sqlite3_mprintf("%s/system-skills", argv[1]);
  char *user_dir = sqlite3_mprintf("%s/skills", argv[1]);
  const FfiRuntimeSkillRoot roots[] = {{"ROOT", system_dir}, {"USER", user_dir}};

  uint64_t engine = create_engine(database, argv[3]);
  check(luaskills_ffi_load_from_roots(engine, roots, 2, &error));
  run(engine);
  query(engine);
  manage(engine, roots, argv[2]);
  list_tools(engine);
  printf("rows written to the host's database: %d\n", sqlite3_total_changes(database));

  check(luaskills_ffi_engine_free(engine, &error));
  sqlite3_free(system_dir);
  sqlite3_free(user_dir);
  sqlite3_close(database);
  return 0;
}

#include "support.h"
#include <string.h>

static void bad_options(void) {
  uint64_t engine = 7;
  FAILS(luaskills_ffi_engine_new(NULL, &engine, &error), "options");
  CHECK(engine == 0);
  FfiLuaEngineOptions options = default_options();
  FAILS(luaskills_ffi_engine_new(&options, NULL, &error), "engine_id_out");
  options.host.sqlite_provider_mode = INT32_MIN;
  FAILS(luaskills_ffi_engine_new(&options, &engine, &error), "sqlite_provider_mode");
  options = default_options();
  options.host.ignored_skill_ids_len = 1;
  FAILS(luaskills_ffi_engine_new(&options, &engine, &error), "ignored_skill_ids");
  options.host.ignored_skill_ids = (const char *[]){NULL};
  FAILS(luaskills_ffi_engine_new(&options, &engine, &error), "ignored_skill_ids");
  FAILS(luaskills_ffi_engine_new(&(FfiLuaEngineOptions){0}, &engine, &error),
        "dependency_dir_name");
}

static void bad_arguments(uint64_t engine) {
  FfiOwnedBuffer value = {(uint8_t *)"stale", 5};
  FfiBorrowedBuffer none = {0};
  FAILS(luaskills_ffi_run_lua(engine, NULL, none, NULL, &value, &error), "code must not be null");
  CHECK(equals(value, ""));
  FAILS(luaskills_ffi_run_lua(engine, "", none, NULL, &value, &error), "code must not be empty");
  FAILS(luaskills_ffi_run_lua(engine, "return '\xff'", none, NULL, &value, &error), "UTF-8");
  FAILS(luaskills_ffi_run_lua(engine, "return", json("\"\xc3\""), NULL, &value, &error), "UTF-8");
  FAILS(luaskills_ffi_run_lua(engine, "return", json("{},\"code\":1"), NULL, &value, &error),
        "args_json");
  FAILS(luaskills_ffi_run_lua(engine, "return", (FfiBorrowedBuffer){NULL, 4}, NULL, &value, &error),
        "args_json");
  FfiLuaInvocationContext context = {.tool_config_json = json("{")};
  FAILS(luaskills_ffi_run_lua(engine, "return", none, &context, &value, &error),
        "tool_config_json");
  FAILS(luaskills_ffi_run_lua(engine, "return", none, NULL, NULL, &error), "result_json_out");
  FAILS(luaskills_ffi_run_lua(UINT64_MAX, "return", none, NULL, &value, &error),
        "FFI engine 18446744073709551615 not found");
  CHECK(luaskills_ffi_run_lua(engine, "error()", none, NULL, &value, NULL) == 1);
  CHECK(luaskills_ffi_run_lua(engine, NULL, none, NULL, NULL, NULL) == 1);

  uint8_t flag;
  FfiSkillApplyResult *applied;
  FAILS(luaskills_ffi_is_skill(engine, 2, "x", &flag, &error), "authority");
  FAILS(luaskills_ffi_skill_config_get(engine, "a", "b", &value, NULL, &error), "found_out");
  FAILS(luaskills_ffi_skill_config_set(engine, "a", "b", NULL, &error), "value");
  FAILS(luaskills_ffi_load_from_roots(engine, NULL, 1, &error), "skill_roots");
  FAILS(luaskills_ffi_load_from_roots(engine, NULL, 0, &error), "ROOT");
  FAILS(luaskills_ffi_load_from_roots(engine, &(FfiRuntimeSkillRoot){"ROOT", NULL}, 1, &error),
        "skills_dir");
  FAILS(luaskills_ffi_install_skill(engine, NULL, 0, NULL, &applied, &error), "request");
}

static void bad_json(void) {
  CHECK(answer_has(luaskills_ffi_run_lua_json((FfiBorrowedBuffer){NULL, 9}), "\"ok\":false"));
  CHECK(answer_has(luaskills_ffi_run_lua_json(json("")), "not valid JSON"));
  CHECK(answer_has(luaskills_ffi_run_lua_json(json("{\"code\":")), "not valid JSON"));
  CHECK(answer_has(luaskills_ffi_run_lua_json(json("{\"code\":\"\xed\xa0\x80\"}")), "UTF-8"));
  CHECK(answer_has(luaskills_ffi_run_lua_json((FfiBorrowedBuffer){(const uint8_t *)"", SIZE_MAX}),
                   "over 500 MiB"));
}

static bool clones_as(const char *text, const char *expected) {
  char *clone = luaskills_ffi_string_clone(text);
  bool same = strcmp(clone, expected) == 0;
  luaskills_ffi_string_free(clone);
  return same;
}

static void memory(void) {
  CHECK(clones_as(NULL, "") && clones_as("a蓝😀", "a蓝😀"));
  CHECK(clones_as("a\xe8\x93", "a\uFFFD") && clones_as("\xc0\x80", "\uFFFD\uFFFD"));
  CHECK(clones_as("\xed\xa0\x80", "\uFFFD\uFFFD\uFFFD") && clones_as("\xf4\x90!", "\uFFFD\uFFFD!"));
  CHECK(!luaskills_ffi_bytes_clone(NULL, 3) && !luaskills_ffi_bytes_clone((const uint8_t *)"", 0));
  luaskills_ffi_bytes_free(luaskills_ffi_bytes_clone((const uint8_t *)"ab", 2), 2);
  FfiOwnedBuffer buffer;
  OK(luaskills_ffi_buffer_clone(NULL, 0, &buffer, &error));
  FAILS(luaskills_ffi_buffer_clone(NULL, 1, &buffer, &error), "null");
  FAILS(luaskills_ffi_buffer_clone((const uint8_t *)"a", 1, NULL, &error), "buffer_out");
  luaskills_ffi_buffer_free(buffer);
  luaskills_ffi_bytes_free(NULL, 0);
  luaskills_ffi_string_free(NULL);
  luaskills_ffi_string_array_free(NULL);
  luaskills_ffi_entry_list_free(NULL);
  luaskills_ffi_help_list_free(NULL);
  luaskills_ffi_help_detail_free(NULL);
  luaskills_ffi_invocation_result_free(NULL);
  luaskills_ffi_skill_apply_result_free(NULL);
  luaskills_ffi_skill_uninstall_result_free(NULL);
}

static void *misbehave(void *engine) {
  bad_options();
  bad_arguments(*(uint64_t *)engine);
  bad_json();
  memory();
  return NULL;
}

static int32_t garble(FfiBorrowedBuffer request, void *reply, FfiOwnedBuffer *response_out,
                      FfiOwnedBuffer *error_out) {
  CHECK(request.len > 0);
  fill(response_out, reply);
  error_out->len = 99; /* A length without a pointer is no text. */
  return 0;
}

void test_bad_input(void) {
  uint64_t engine = new_engine(default_options());
  run_on_threads(misbehave, &engine);
  OK(luaskills_ffi_set_host_tool_json_callback(garble, "\"\xff\"", &error));
  CHECK(lua_gives(engine, "return vulcan.host.call('x', {})", "not valid UTF-8"));
  OK(luaskills_ffi_engine_free(engine, &error));
}

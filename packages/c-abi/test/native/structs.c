/* Every struct function, with good input. */
#include "support.h"

#define SIZE(Type, bytes) _Static_assert(sizeof(void *) != 8 || sizeof(Type) == (bytes), #Type)
SIZE(FfiLuaRuntimeHostOptions, 232);
SIZE(FfiLuaEngineOptions, 256);
SIZE(FfiLuaInvocationContext, 48);
SIZE(FfiSkillInstallRequest, 24);
SIZE(FfiSkillUninstallOptions, 2);
SIZE(FfiSqliteProviderRequest, 96);
SIZE(FfiLanceDbProviderRequest, 96);
SIZE(FfiRuntimeEntryParameterDescriptor, 56);
SIZE(FfiRuntimeEntryDescriptor, 112);
SIZE(FfiRuntimeSkillHelpDescriptor, 152);
SIZE(FfiRuntimeHelpDetail, 168);
SIZE(FfiRuntimeInvocationResult, 56);
SIZE(FfiSkillApplyResult, 88);
SIZE(FfiSkillUninstallResult, 40);

enum { DELEGATED = LUASKILLS_SKILL_AUTHORITY_DELEGATED_TOOL };

static uint64_t engine;
static FfiRuntimeSkillRoot roots[2];

static bool has_tool(const char *name) {
  uint8_t value;
  OK(luaskills_ffi_is_skill(engine, SYSTEM, name, &value, &error));
  return value;
}

static void describe(void) {
  FfiOwnedBuffer version;
  OK(luaskills_ffi_version(&version, &error));
  CHECK(answer_has(version, "0.2.4"));
  FfiStringArray *names;
  OK(luaskills_ffi_describe(&names, &error));
  CHECK(names->len > 80 && equals(names->items[0], "luaskills_ffi_version"));
  luaskills_ffi_string_array_free(names);
}

static void list(void) {
  FfiRuntimeEntryDescriptorList *entries;
  OK(luaskills_ffi_list_entries(engine, DELEGATED, &entries, &error));
  CHECK(entries->len == 2 && equals(entries->items[0].canonical_name, "probe-echo-2"));
  const FfiRuntimeEntryDescriptor *eval = &entries->items[1];
  CHECK(equals(eval->skill_id, "probe") && equals(eval->local_name, "eval"));
  CHECK(equals(eval->root_name, "USER") && equals(eval->description, " Runs code. "));
  CHECK(eval->parameters_len == 2 && eval->parameters[0].required && !eval->parameters[1].required);
  CHECK(equals(eval->parameters[1].param_type, "object") &&
        equals(eval->parameters[1].description, ""));
  luaskills_ffi_entry_list_free(entries);

  FfiOwnedBuffer owner;
  OK(luaskills_ffi_skill_name_for_tool(engine, SYSTEM, "base-eval", &owner, &error));
  CHECK(answer_has(owner, "base"));
  OK(luaskills_ffi_skill_name_for_tool(engine, DELEGATED, "base-eval", &owner, &error));
  CHECK(equals(owner, ""));
  FfiStringArray *values;
  OK(luaskills_ffi_prompt_argument_completions(engine, SYSTEM, "probe-eval", "code", &values,
                                               &error));
  CHECK(values->len == 0);
  luaskills_ffi_string_array_free(values);
}

static void help(void) {
  FfiRuntimeSkillHelpDescriptorList *trees;
  OK(luaskills_ffi_list_skill_help(engine, DELEGATED, &trees, &error));
  const FfiRuntimeSkillHelpDescriptor *tree = trees->items;
  CHECK(trees->len == 1 && equals(tree->skill_name, "Probe") &&
        equals(tree->skill_version, "1.2.3"));
  CHECK(tree->main.is_main && tree->main.related_entries_len == 2 && tree->flows_len == 3);
  CHECK(!tree->flows[0].is_main && equals(tree->flows[0].related_entries[0], "probe-echo-2"));
  luaskills_ffi_help_list_free(trees);

  FfiRuntimeHelpDetail *detail;
  FfiBorrowedBuffer request = json("{\"transport_name\":\"C\"}");
  OK(luaskills_ffi_render_skill_help_detail(engine, SYSTEM, "probe", "live", request, &detail,
                                            &error));
  CHECK(equals(detail->flow_name, "live") && equals(detail->description, "Made by Lua"));
  CHECK(equals(detail->content_type, "markdown") && equals(detail->content, "vulcan-help for C"));
  luaskills_ffi_help_detail_free(detail);
  FAILS(luaskills_ffi_render_skill_help_detail(engine, SYSTEM, "none", "main", request, &detail,
                                               &error),
        "not found");
  CHECK(!detail);
}

static void config(void) {
  FfiOwnedBuffer value;
  uint8_t flag;
  OK(luaskills_ffi_skill_config_set(engine, "probe", "blank", "", &error));
  OK(luaskills_ffi_skill_config_get(engine, "probe", "blank", &value, &flag, &error));
  CHECK(flag == 1 && equals(value, ""));
  OK(luaskills_ffi_skill_config_delete(engine, "probe", "blank", &flag, &error));
  CHECK(flag == 1);
  OK(luaskills_ffi_skill_config_get(engine, "probe", "blank", &value, &flag, &error));
  CHECK(flag == 0);
  OK(luaskills_ffi_skill_config_set(engine, "probe", "k", "\"\\\n蓝", &error));
  OK(luaskills_ffi_skill_config_get(engine, "probe", "k", &value, &flag, &error));
  CHECK(answer_has(value, "\"\\\n蓝"));
  OK(luaskills_ffi_skill_config_list(engine, NULL, &value, &error));
  CHECK(answer_has(value, "\"key\":\"k\""));
}

static void run(void) {
  FfiRuntimeInvocationResult *result;
  FfiBorrowedBuffer args = json("{\"code\":\"return 'a\\\\r\\\\n蓝', 'page', 'hint'\"}");
  OK(luaskills_ffi_call_skill(engine, "probe-eval", args, NULL, &result, &error));
  CHECK(equals(result->content, "a\r\n蓝") && result->overflow_mode == 2);
  CHECK(equals(result->template_hint, "hint") && result->content_bytes == 5 &&
        result->content_lines == 2);
  luaskills_ffi_invocation_result_free(result);

  FfiOwnedBuffer value;
  FfiLuaInvocationContext context = {json("{\"session_id\":\"s\"}"), json("5"), json("{\"m\":1}")};
  const char *code = "local c = vulcan.context return { c.request.session_id, "
                     "type(c.client_budget), c.tool_config.m, args.n }";
  OK(luaskills_ffi_run_lua(engine, code, json("{\"n\":4611686018427387904}"), &context, &value,
                           &error));
  CHECK(answer_has(value, "[\"s\",\"table\",1,4611686018427387904]"));
  CHECK(lua_gives(engine, "return", "null"));
}

static void toggle(void) {
  const char *root = roots[0].skills_dir, *user = roots[1].skills_dir;
  OK(luaskills_ffi_disable_skill(engine, roots, 2, "probe", NULL, &error));
  CHECK(!has_tool("probe-eval"));
  OK(luaskills_ffi_enable_skill(engine, roots, 2, "probe", &error));
  FAILS(luaskills_ffi_system_disable_skill(engine, roots, 2, DELEGATED, "base", "", &error),
        "ROOT");
  OK(luaskills_ffi_system_disable_skill_in_dirs(engine, root, NULL, SYSTEM, "base", "why", &error));
  CHECK(!has_tool("base-eval"));
  OK(luaskills_ffi_system_enable_skill(engine, roots, 2, SYSTEM, "base", &error));
  OK(luaskills_ffi_reload_from_dirs(engine, root, "", &error));
  CHECK(has_tool("base-eval") && !has_tool("probe-eval"));
  OK(luaskills_ffi_disable_skill_in_dirs(engine, root, user, "probe", NULL, &error));
  OK(luaskills_ffi_reload_from_roots(engine, roots, 2, &error));
  CHECK(!has_tool("probe-eval"));
}

static void take_applied(FfiSkillApplyResult *result, const char *status, int32_t source_type) {
  bool absent = source_type == FFI_SOURCE_TYPE_ABSENT;
  CHECK(equals(result->skill_id, "greeter") && equals(result->status, status));
  CHECK(result->source_type == source_type && equals(result->version, absent ? "" : "1.2.0"));
  CHECK(equals(result->source_locator, absent ? "" : "example/greeter"));
  luaskills_ffi_skill_apply_result_free(result);
}

static void install(void) {
  FfiSkillInstallRequest request = {NULL, "example/greeter", FFI_SOURCE_TYPE_GITHUB};
  FfiSkillApplyResult *applied;
  OK(luaskills_ffi_install_skill(engine, roots, 2, &request, &applied, &error));
  take_applied(applied, "installed", FFI_SOURCE_TYPE_GITHUB);
  OK(luaskills_ffi_install_skill(engine, roots, 2, &request, &applied, &error));
  take_applied(applied, "already_installed", FFI_SOURCE_TYPE_ABSENT);
  OK(luaskills_ffi_update_skill(engine, roots, 2, &request, &applied, &error));
  take_applied(applied, "up_to_date", FFI_SOURCE_TYPE_GITHUB);

  FfiSkillUninstallResult *removed;
  FfiSkillUninstallOptions options = {.remove_sqlite = 7};
  OK(luaskills_ffi_uninstall_skill(engine, roots, 2, "greeter", &options, &removed, &error));
  CHECK(removed->skill_removed && !removed->sqlite_retained && removed->lancedb_retained);
  luaskills_ffi_skill_uninstall_result_free(removed);

  OK(luaskills_ffi_system_install_skill(engine, roots, 2, SYSTEM, &request, &applied, &error));
  take_applied(applied, "installed", FFI_SOURCE_TYPE_GITHUB);
  OK(luaskills_ffi_system_update_skill(engine, roots, 2, SYSTEM, &request, &applied, &error));
  take_applied(applied, "up_to_date", FFI_SOURCE_TYPE_GITHUB);
  OK(luaskills_ffi_system_uninstall_skill(engine, roots, 2, SYSTEM, "greeter", NULL, &removed,
                                          &error));
  CHECK(equals(removed->skill_id, "greeter") && removed->sqlite_retained &&
        removed->message.len > 0);
  luaskills_ffi_skill_uninstall_result_free(removed);
}

void test_structs(const char *server_url) {
  describe();
  FfiLuaEngineOptions options = default_options();
  options.host.allow_network_download = 1;
  options.host.github_api_base_url = server_url;
  options.host.reserved_entry_names = (const char *[]){"other", "probe-echo"};
  options.host.reserved_entry_names_len = 2;
  options.host.cache_config = &(FfiToolCacheConfig){10, 60, 60};
  options.host.runlua_pool_config = &(FfiLuaVmPoolConfig){1, 1, UINT64_MAX};
  engine = new_engine(options);
  roots[0] = (FfiRuntimeSkillRoot){"ROOT", runtime_path("root")};
  roots[1] = (FfiRuntimeSkillRoot){"USER", runtime_path("user")};
  OK(luaskills_ffi_load_from_roots(engine, roots, 2, &error));
  list();
  help();
  config();
  run();
  toggle();
  install();
  OK(luaskills_ffi_engine_free(engine, &error));
}

#include "shapes.h"

/* Each shape describes the struct that T names. */
#define SHAPE(...)                                                                                 \
  {                                                                                                \
    sizeof(T), (const LskField[]) {                                                                \
      __VA_ARGS__, { 0 }                                                                           \
    }                                                                                              \
  }
#define FIELD(kind, name)                                                                          \
  { #name, LSK_##kind, offsetof(T, name), NULL }
#define NESTED(kind, name, shape)                                                                  \
  { #name, LSK_##kind, offsetof(T, name), &(shape) }
#define BARE(Type, kind)                                                                           \
  {                                                                                                \
    sizeof(Type), (const LskField[]) {                                                             \
      {"", LSK_##kind, 0, NULL}, { 0 }                                                             \
    }                                                                                              \
  }

static const LskShape bare_name = BARE(char *, NAME);
static const LskShape bare_buffer = BARE(FfiOwnedBuffer, BUFFER);

#define T FfiLuaVmPoolConfig
static const LskShape pool =
    SHAPE(FIELD(SIZE, min_size), FIELD(SIZE, max_size), FIELD(U64, idle_ttl_secs));
#undef T

#define T FfiToolCacheConfig
static const LskShape cache =
    SHAPE(FIELD(SIZE, max_entries), FIELD(U64, default_ttl_secs), FIELD(U64, max_ttl_secs));
#undef T

#define T FfiLuaRuntimeHostOptions
static const LskShape host = SHAPE(
    FIELD(OPTIONAL, temp_dir), FIELD(OPTIONAL, resources_dir), FIELD(OPTIONAL, lua_packages_dir),
    FIELD(OPTIONAL, host_provided_tool_root), FIELD(OPTIONAL, host_provided_lua_root),
    FIELD(OPTIONAL, host_provided_ffi_root), FIELD(OPTIONAL, download_cache_root),
    FIELD(NAME, dependency_dir_name), FIELD(NAME, state_dir_name), FIELD(NAME, database_dir_name),
    FIELD(OPTIONAL, skill_config_file_path), FIELD(FLAG, allow_network_download),
    FIELD(OPTIONAL, github_base_url), FIELD(OPTIONAL, github_api_base_url),
    FIELD(OPTIONAL, sqlite_library_path), FIELD(I32, sqlite_provider_mode),
    FIELD(I32, sqlite_callback_mode), FIELD(OPTIONAL, lancedb_library_path),
    FIELD(I32, lancedb_provider_mode), FIELD(I32, lancedb_callback_mode),
    FIELD(OPTIONAL, space_controller_endpoint), FIELD(FLAG, space_controller_auto_spawn),
    FIELD(OPTIONAL, space_controller_executable_path), FIELD(I32, space_controller_process_mode),
    NESTED(POINTER, cache_config, cache), NESTED(POINTER, runlua_pool_config, pool),
    NESTED(ARRAY, reserved_entry_names, bare_name), NESTED(ARRAY, ignored_skill_ids, bare_name),
    FIELD(FLAG, enable_skill_management_bridge));
#undef T

#define T FfiLuaEngineOptions
const LskShape lsk_engine_options = SHAPE(NESTED(STRUCT, pool, pool), NESTED(STRUCT, host, host));
#undef T

#define T FfiRuntimeSkillRoot
const LskShape lsk_root = SHAPE(FIELD(NAME, name), FIELD(NAME, skills_dir));
#undef T

#define T FfiLuaInvocationContext
const LskShape lsk_context = SHAPE(FIELD(JSON, request_context_json),
                                   FIELD(JSON, client_budget_json), FIELD(JSON, tool_config_json));
#undef T

#define T FfiSkillInstallRequest
const LskShape lsk_install_request =
    SHAPE(FIELD(OPTIONAL, skill_id), FIELD(OPTIONAL, source), FIELD(I32, source_type));
#undef T

#define T FfiSkillUninstallOptions
const LskShape lsk_uninstall_options =
    SHAPE(FIELD(FLAG, remove_sqlite), FIELD(FLAG, remove_lancedb));
#undef T

#define T FfiStringArray
const LskShape lsk_string_array = SHAPE(NESTED(ARRAY, items, bare_buffer));
#undef T

#define T FfiRuntimeEntryParameterDescriptor
static const LskShape parameter = SHAPE(FIELD(BUFFER, name), FIELD(BUFFER, param_type),
                                        FIELD(BUFFER, description), FIELD(FLAG, required));
#undef T

#define T FfiRuntimeEntryDescriptor
static const LskShape entry =
    SHAPE(FIELD(BUFFER, canonical_name), FIELD(BUFFER, skill_id), FIELD(BUFFER, local_name),
          FIELD(BUFFER, root_name), FIELD(BUFFER, skill_dir), FIELD(BUFFER, description),
          NESTED(ARRAY, parameters, parameter));
#undef T

#define T FfiRuntimeEntryDescriptorList
const LskShape lsk_entry_list = SHAPE(NESTED(ARRAY, items, entry));
#undef T

#define T FfiRuntimeHelpNodeDescriptor
static const LskShape help_node =
    SHAPE(FIELD(BUFFER, flow_name), FIELD(BUFFER, description),
          NESTED(ARRAY, related_entries, bare_buffer), FIELD(FLAG, is_main));
#undef T

#define T FfiRuntimeSkillHelpDescriptor
static const LskShape skill_help =
    SHAPE(FIELD(BUFFER, skill_id), FIELD(BUFFER, skill_name), FIELD(BUFFER, skill_version),
          FIELD(BUFFER, root_name), FIELD(BUFFER, skill_dir), NESTED(STRUCT, main, help_node),
          NESTED(ARRAY, flows, help_node));
#undef T

#define T FfiRuntimeSkillHelpDescriptorList
const LskShape lsk_help_list = SHAPE(NESTED(ARRAY, items, skill_help));
#undef T

#define T FfiRuntimeHelpDetail
const LskShape lsk_help_detail =
    SHAPE(FIELD(BUFFER, skill_id), FIELD(BUFFER, skill_name), FIELD(BUFFER, skill_version),
          FIELD(BUFFER, root_name), FIELD(BUFFER, skill_dir), FIELD(BUFFER, flow_name),
          FIELD(BUFFER, description), NESTED(ARRAY, related_entries, bare_buffer),
          FIELD(FLAG, is_main), FIELD(BUFFER, content_type), FIELD(BUFFER, content));
#undef T

#define T FfiRuntimeInvocationResult
const LskShape lsk_invocation_result =
    SHAPE(FIELD(BUFFER, content), FIELD(I32, overflow_mode), FIELD(BUFFER, template_hint),
          FIELD(SIZE, content_bytes), FIELD(SIZE, content_lines));
#undef T

#define T FfiSkillApplyResult
const LskShape lsk_apply_result =
    SHAPE(FIELD(BUFFER, skill_id), FIELD(BUFFER, status), FIELD(BUFFER, message),
          FIELD(BUFFER, version), FIELD(I32, source_type), FIELD(BUFFER, source_locator));
#undef T

#define T FfiSkillUninstallResult
const LskShape lsk_uninstall_result =
    SHAPE(FIELD(BUFFER, skill_id), FIELD(FLAG, skill_removed), FIELD(FLAG, sqlite_removed),
          FIELD(FLAG, lancedb_removed), FIELD(FLAG, sqlite_retained), FIELD(FLAG, lancedb_retained),
          FIELD(BUFFER, message));
#undef T

#define T FfiRuntimeDatabaseBindingContext
static const LskShape binding = SHAPE(
    FIELD(TEXT, space_label), FIELD(TEXT, skill_id), FIELD(TEXT, binding_tag),
    FIELD(TEXT, root_name), FIELD(TEXT, space_root), FIELD(TEXT, skill_dir),
    FIELD(TEXT, skill_dir_name), FIELD(I32, database_kind), FIELD(TEXT, default_database_path));
#undef T

#define T FfiSqliteProviderRequest
const LskShape lsk_provider_request =
    SHAPE(FIELD(I32, action), NESTED(STRUCT, binding, binding), FIELD(JSON, input_json));
#undef T

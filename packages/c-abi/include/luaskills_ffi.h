/*
 * The struct interface of libluaskills, binary compatible with luaskills 0.2.4.
 *
 * - A function returns 0, or 1 with UTF-8 text in *error_out. Only error_out may be NULL among the
 *   outputs. Outputs are zeroed on entry, and what they held is not freed.
 * - Inputs are borrowed for the call. Strings are NUL-terminated UTF-8, and must not be NULL or
 *   empty unless they are marked optional. An array may be NULL when its length is 0.
 * - Outputs belong to the caller. Release each with its free function, which accepts NULL.
 * - Any thread may call, and calls run in parallel. A callback runs on the thread whose call
 *   caused it, and cannot call that same engine.
 */
#ifndef LUASKILLS_FFI_H
#define LUASKILLS_FFI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* A delegated tool neither sees ROOT skills in queries nor manages them. */
#define LUASKILLS_SKILL_AUTHORITY_SYSTEM 0
#define LUASKILLS_SKILL_AUTHORITY_DELEGATED_TOOL 1

enum { FFI_SOURCE_TYPE_ABSENT = -1, FFI_SOURCE_TYPE_GITHUB, FFI_SOURCE_TYPE_URL };
enum {
  FFI_PROVIDER_MODE_DYNAMIC_LIBRARY, /* The embedded database. It needs no library path. */
  FFI_PROVIDER_MODE_HOST_CALLBACK,
  FFI_PROVIDER_MODE_SPACE_CONTROLLER
};
enum { FFI_CALLBACK_MODE_STANDARD, FFI_CALLBACK_MODE_JSON };
enum { FFI_SPACE_CONTROLLER_PROCESS_MODE_SERVICE, FFI_SPACE_CONTROLLER_PROCESS_MODE_MANAGED };
enum { FFI_DATABASE_KIND_SQLITE, FFI_DATABASE_KIND_LANCEDB };
enum {
  FFI_SQLITE_PROVIDER_ACTION_EXECUTE_SCRIPT,
  FFI_SQLITE_PROVIDER_ACTION_EXECUTE_BATCH,
  FFI_SQLITE_PROVIDER_ACTION_QUERY_JSON,
  FFI_SQLITE_PROVIDER_ACTION_QUERY_STREAM,
  FFI_SQLITE_PROVIDER_ACTION_QUERY_STREAM_WAIT_METRICS,
  FFI_SQLITE_PROVIDER_ACTION_QUERY_STREAM_CHUNK,
  FFI_SQLITE_PROVIDER_ACTION_QUERY_STREAM_CLOSE,
  FFI_SQLITE_PROVIDER_ACTION_TOKENIZE_TEXT,
  FFI_SQLITE_PROVIDER_ACTION_UPSERT_CUSTOM_WORD,
  FFI_SQLITE_PROVIDER_ACTION_REMOVE_CUSTOM_WORD,
  FFI_SQLITE_PROVIDER_ACTION_LIST_CUSTOM_WORDS,
  FFI_SQLITE_PROVIDER_ACTION_ENSURE_FTS_INDEX,
  FFI_SQLITE_PROVIDER_ACTION_REBUILD_FTS_INDEX,
  FFI_SQLITE_PROVIDER_ACTION_UPSERT_FTS_DOCUMENT,
  FFI_SQLITE_PROVIDER_ACTION_DELETE_FTS_DOCUMENT,
  FFI_SQLITE_PROVIDER_ACTION_SEARCH_FTS
};
enum {
  FFI_LANCEDB_PROVIDER_ACTION_CREATE_TABLE,
  FFI_LANCEDB_PROVIDER_ACTION_VECTOR_UPSERT,
  FFI_LANCEDB_PROVIDER_ACTION_VECTOR_SEARCH,
  FFI_LANCEDB_PROVIDER_ACTION_DELETE,
  FFI_LANCEDB_PROVIDER_ACTION_DROP_TABLE
};

/* Buffers have no terminating NUL. Empty and absent are both {NULL, 0}. */

typedef struct FfiBorrowedBuffer {
  const uint8_t *ptr;
  size_t len;
} FfiBorrowedBuffer;

typedef struct FfiOwnedBuffer {
  uint8_t *ptr;
  size_t len;
} FfiOwnedBuffer;

/* Inputs */

/* max_size is how many calls of one engine run at once. */
typedef struct FfiLuaVmPoolConfig {
  size_t min_size, max_size;
  uint64_t idle_ttl_secs;
} FfiLuaVmPoolConfig;

typedef struct FfiToolCacheConfig {
  size_t max_entries;
  uint64_t default_ttl_secs, max_ttl_secs;
} FfiToolCacheConfig;

/* Zero it, set the three *_dir_name fields, then set what else you need. */
typedef struct FfiLuaRuntimeHostOptions {
  const char *temp_dir, *resources_dir, *lua_packages_dir;
  const char *host_provided_tool_root, *host_provided_lua_root, *host_provided_ffi_root;
  const char *download_cache_root;
  const char *dependency_dir_name, *state_dir_name, *database_dir_name;
  const char *skill_config_file_path;
  uint8_t allow_network_download;
  const char *github_base_url, *github_api_base_url;
  const char *sqlite_library_path;
  int32_t sqlite_provider_mode, sqlite_callback_mode;
  const char *lancedb_library_path;
  int32_t lancedb_provider_mode, lancedb_callback_mode;
  const char *space_controller_endpoint;
  uint8_t space_controller_auto_spawn;
  const char *space_controller_executable_path;
  int32_t space_controller_process_mode;
  const FfiToolCacheConfig *cache_config;
  const FfiLuaVmPoolConfig *runlua_pool_config;
  const char **reserved_entry_names;
  size_t reserved_entry_names_len;
  const char **ignored_skill_ids;
  size_t ignored_skill_ids_len;
  uint8_t enable_skill_management_bridge;
} FfiLuaRuntimeHostOptions;

typedef struct FfiLuaEngineOptions {
  FfiLuaVmPoolConfig pool;
  FfiLuaRuntimeHostOptions host;
} FfiLuaEngineOptions;

/* A chain is ROOT, then optionally PROJECT, then optionally USER. */
typedef struct FfiRuntimeSkillRoot {
  const char *name, *skills_dir;
} FfiRuntimeSkillRoot;

/* What Lua finds under vulcan.context. Each may be empty. */
typedef struct FfiLuaInvocationContext {
  FfiBorrowedBuffer request_context_json, client_budget_json, tool_config_json;
} FfiLuaInvocationContext;

typedef struct FfiSkillInstallRequest {
  const char *skill_id, *source; /* Optional. */
  int32_t source_type;
} FfiSkillInstallRequest;

typedef struct FfiSkillUninstallOptions {
  uint8_t remove_sqlite, remove_lancedb;
} FfiSkillUninstallOptions;

/* Outputs */

typedef struct FfiStringArray {
  FfiOwnedBuffer *items;
  size_t len;
} FfiStringArray;

typedef struct FfiRuntimeEntryParameterDescriptor {
  FfiOwnedBuffer name, param_type, description;
  uint8_t required;
} FfiRuntimeEntryParameterDescriptor;

typedef struct FfiRuntimeEntryDescriptor {
  FfiOwnedBuffer canonical_name, skill_id, local_name, root_name, skill_dir, description;
  FfiRuntimeEntryParameterDescriptor *parameters;
  size_t parameters_len;
} FfiRuntimeEntryDescriptor;

typedef struct FfiRuntimeEntryDescriptorList {
  FfiRuntimeEntryDescriptor *items;
  size_t len;
} FfiRuntimeEntryDescriptorList;

typedef struct FfiRuntimeHelpNodeDescriptor {
  FfiOwnedBuffer flow_name, description;
  FfiOwnedBuffer *related_entries;
  size_t related_entries_len;
  uint8_t is_main;
} FfiRuntimeHelpNodeDescriptor;

typedef struct FfiRuntimeSkillHelpDescriptor {
  FfiOwnedBuffer skill_id, skill_name, skill_version, root_name, skill_dir;
  FfiRuntimeHelpNodeDescriptor main;
  FfiRuntimeHelpNodeDescriptor *flows;
  size_t flows_len;
} FfiRuntimeSkillHelpDescriptor;

typedef struct FfiRuntimeSkillHelpDescriptorList {
  FfiRuntimeSkillHelpDescriptor *items;
  size_t len;
} FfiRuntimeSkillHelpDescriptorList;

typedef struct FfiRuntimeHelpDetail {
  FfiOwnedBuffer skill_id, skill_name, skill_version, root_name, skill_dir, flow_name, description;
  FfiOwnedBuffer *related_entries;
  size_t related_entries_len;
  uint8_t is_main;
  FfiOwnedBuffer content_type, content;
} FfiRuntimeHelpDetail;

typedef struct FfiRuntimeInvocationResult {
  FfiOwnedBuffer content;
  int32_t overflow_mode; /* 0 none, 1 truncate, 2 page. */
  FfiOwnedBuffer template_hint;
  size_t content_bytes, content_lines;
} FfiRuntimeInvocationResult;

typedef struct FfiSkillApplyResult {
  FfiOwnedBuffer skill_id, status, message, version;
  int32_t source_type;
  FfiOwnedBuffer source_locator;
} FfiSkillApplyResult;

typedef struct FfiSkillUninstallResult {
  FfiOwnedBuffer skill_id;
  uint8_t skill_removed, sqlite_removed, lancedb_removed, sqlite_retained, lancedb_retained;
  FfiOwnedBuffer message;
} FfiSkillUninstallResult;

/*
 * Host-owned databases. A request lives until the callback returns. Fill the outputs through
 * luaskills_ffi_buffer_clone; the library frees them. Return 0 and no error text for success.
 * An engine keeps the callbacks that were set when it was created.
 */

typedef struct FfiRuntimeDatabaseBindingContext {
  const char *space_label, *skill_id, *binding_tag, *root_name, *space_root, *skill_dir,
      *skill_dir_name;
  int32_t database_kind;
  const char *default_database_path;
} FfiRuntimeDatabaseBindingContext;

typedef struct FfiSqliteProviderRequest {
  int32_t action;
  FfiRuntimeDatabaseBindingContext binding;
  FfiBorrowedBuffer input_json;
} FfiSqliteProviderRequest;

typedef struct FfiLanceDbProviderRequest {
  int32_t action;
  FfiRuntimeDatabaseBindingContext binding;
  FfiBorrowedBuffer input_json;
} FfiLanceDbProviderRequest;

typedef int32_t (*FfiSqliteProviderCallback)(const FfiSqliteProviderRequest *request,
                                             void *user_data, FfiOwnedBuffer *response_json_out,
                                             FfiOwnedBuffer *error_out);
typedef int32_t (*FfiLanceDbProviderCallback)(const FfiLanceDbProviderRequest *request,
                                              void *user_data, FfiOwnedBuffer *meta_json_out,
                                              FfiOwnedBuffer *data_out, FfiOwnedBuffer *error_out);

int32_t luaskills_ffi_set_sqlite_provider_callback(FfiSqliteProviderCallback callback,
                                                   void *user_data, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_set_lancedb_provider_callback(FfiLanceDbProviderCallback callback,
                                                    void *user_data, FfiOwnedBuffer *error_out);

/* Memory. Freeing a struct frees everything inside it. */

int32_t luaskills_ffi_buffer_clone(const uint8_t *value, size_t len, FfiOwnedBuffer *buffer_out,
                                   FfiOwnedBuffer *error_out);
void luaskills_ffi_buffer_free(FfiOwnedBuffer value);
uint8_t *luaskills_ffi_bytes_clone(const uint8_t *value, size_t len);
void luaskills_ffi_bytes_free(uint8_t *value, size_t len);
void luaskills_ffi_string_array_free(FfiStringArray *value);
void luaskills_ffi_entry_list_free(FfiRuntimeEntryDescriptorList *value);
void luaskills_ffi_help_list_free(FfiRuntimeSkillHelpDescriptorList *value);
void luaskills_ffi_help_detail_free(FfiRuntimeHelpDetail *value);
void luaskills_ffi_invocation_result_free(FfiRuntimeInvocationResult *value);
void luaskills_ffi_skill_apply_result_free(FfiSkillApplyResult *value);
void luaskills_ffi_skill_uninstall_result_free(FfiSkillUninstallResult *value);

/* Engines. override_dir is optional. */

int32_t luaskills_ffi_version(FfiOwnedBuffer *version_out, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_describe(FfiStringArray **functions_out, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_engine_new(const FfiLuaEngineOptions *options, uint64_t *engine_id_out,
                                 FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_engine_free(uint64_t engine_id, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_load_from_roots(uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots,
                                      size_t skill_roots_len, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_reload_from_roots(uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots,
                                        size_t skill_roots_len, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_load_from_dirs(uint64_t engine_id, const char *base_dir,
                                     const char *override_dir, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_reload_from_dirs(uint64_t engine_id, const char *base_dir,
                                       const char *override_dir, FfiOwnedBuffer *error_out);

/* Queries. An unknown skill is an error for help detail, and an empty result for the others. */

int32_t luaskills_ffi_list_entries(uint64_t engine_id, int32_t authority,
                                   FfiRuntimeEntryDescriptorList **entries_out,
                                   FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_list_skill_help(uint64_t engine_id, int32_t authority,
                                      FfiRuntimeSkillHelpDescriptorList **help_out,
                                      FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_render_skill_help_detail(uint64_t engine_id, int32_t authority,
                                               const char *skill_id, const char *flow_name,
                                               FfiBorrowedBuffer request_context_json,
                                               FfiRuntimeHelpDetail **detail_out,
                                               FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_prompt_argument_completions(uint64_t engine_id, int32_t authority,
                                                  const char *prompt_name,
                                                  const char *argument_name,
                                                  FfiStringArray **values_out,
                                                  FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_is_skill(uint64_t engine_id, int32_t authority, const char *tool_name,
                               uint8_t *value_out, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_skill_name_for_tool(uint64_t engine_id, int32_t authority,
                                          const char *tool_name, FfiOwnedBuffer *skill_id_out,
                                          FfiOwnedBuffer *error_out);

/* Skill config. The skill_id of a list is optional, and a value may be empty. */

int32_t luaskills_ffi_skill_config_list(uint64_t engine_id, const char *skill_id,
                                        FfiOwnedBuffer *result_json_out, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_skill_config_get(uint64_t engine_id, const char *skill_id, const char *key,
                                       FfiOwnedBuffer *value_out, uint8_t *found_out,
                                       FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_skill_config_set(uint64_t engine_id, const char *skill_id, const char *key,
                                       const char *value, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_skill_config_delete(uint64_t engine_id, const char *skill_id, const char *key,
                                          uint8_t *deleted_out, FfiOwnedBuffer *error_out);

/* Running Lua. args_json may be empty, and invocation_context NULL. */

int32_t luaskills_ffi_call_skill(uint64_t engine_id, const char *tool_name,
                                 FfiBorrowedBuffer args_json,
                                 const FfiLuaInvocationContext *invocation_context,
                                 FfiRuntimeInvocationResult **result_out,
                                 FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_run_lua(uint64_t engine_id, const char *code, FfiBorrowedBuffer args_json,
                              const FfiLuaInvocationContext *invocation_context,
                              FfiOwnedBuffer *result_json_out, FfiOwnedBuffer *error_out);

/* Managing skills as a delegated tool. Each reloads the engine. reason and options are optional. */

int32_t luaskills_ffi_disable_skill(uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots,
                                    size_t skill_roots_len, const char *skill_id,
                                    const char *reason, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_disable_skill_in_dirs(uint64_t engine_id, const char *base_dir,
                                            const char *override_dir, const char *skill_id,
                                            const char *reason, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_enable_skill(uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots,
                                   size_t skill_roots_len, const char *skill_id,
                                   FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_uninstall_skill(uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots,
                                      size_t skill_roots_len, const char *skill_id,
                                      const FfiSkillUninstallOptions *options,
                                      FfiSkillUninstallResult **result_out,
                                      FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_install_skill(uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots,
                                    size_t skill_roots_len, const FfiSkillInstallRequest *request,
                                    FfiSkillApplyResult **result_out, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_update_skill(uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots,
                                   size_t skill_roots_len, const FfiSkillInstallRequest *request,
                                   FfiSkillApplyResult **result_out, FfiOwnedBuffer *error_out);

/* The same, with the authority that the host gives. */

int32_t luaskills_ffi_system_disable_skill(uint64_t engine_id,
                                           const FfiRuntimeSkillRoot *skill_roots,
                                           size_t skill_roots_len, int32_t authority,
                                           const char *skill_id, const char *reason,
                                           FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_system_disable_skill_in_dirs(uint64_t engine_id, const char *base_dir,
                                                   const char *override_dir, int32_t authority,
                                                   const char *skill_id, const char *reason,
                                                   FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_system_enable_skill(uint64_t engine_id,
                                          const FfiRuntimeSkillRoot *skill_roots,
                                          size_t skill_roots_len, int32_t authority,
                                          const char *skill_id, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_system_uninstall_skill(
    uint64_t engine_id, const FfiRuntimeSkillRoot *skill_roots, size_t skill_roots_len,
    int32_t authority, const char *skill_id, const FfiSkillUninstallOptions *options,
    FfiSkillUninstallResult **result_out, FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_system_install_skill(uint64_t engine_id,
                                           const FfiRuntimeSkillRoot *skill_roots,
                                           size_t skill_roots_len, int32_t authority,
                                           const FfiSkillInstallRequest *request,
                                           FfiSkillApplyResult **result_out,
                                           FfiOwnedBuffer *error_out);
int32_t luaskills_ffi_system_update_skill(uint64_t engine_id,
                                          const FfiRuntimeSkillRoot *skill_roots,
                                          size_t skill_roots_len, int32_t authority,
                                          const FfiSkillInstallRequest *request,
                                          FfiSkillApplyResult **result_out,
                                          FfiOwnedBuffer *error_out);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif

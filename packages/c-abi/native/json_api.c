/* The JSON functions. Requests and answers pass through unread. */
#include "call.h"

#define NO_REQUEST ((FfiBorrowedBuffer){(const uint8_t *)"{}", 2})

FfiOwnedBuffer luaskills_ffi_version_json(void) { return lsk_call_json("version", NO_REQUEST); }
FfiOwnedBuffer luaskills_ffi_describe_json(void) { return lsk_call_json("describe", NO_REQUEST); }

#define JSON_FUNCTION(name)                                                                        \
  FfiOwnedBuffer luaskills_ffi_##name##_json(FfiBorrowedBuffer input_json) {                       \
    return lsk_call_json(#name, input_json);                                                       \
  }

JSON_FUNCTION(engine_new)
JSON_FUNCTION(engine_free)
JSON_FUNCTION(load_from_roots)
JSON_FUNCTION(reload_from_roots)
JSON_FUNCTION(load_from_dirs)
JSON_FUNCTION(reload_from_dirs)
JSON_FUNCTION(list_entries)
JSON_FUNCTION(list_skill_help)
JSON_FUNCTION(render_skill_help_detail)
JSON_FUNCTION(prompt_argument_completions)
JSON_FUNCTION(is_skill)
JSON_FUNCTION(skill_name_for_tool)
JSON_FUNCTION(skill_config_list)
JSON_FUNCTION(skill_config_get)
JSON_FUNCTION(skill_config_set)
JSON_FUNCTION(skill_config_delete)
JSON_FUNCTION(call_skill)
JSON_FUNCTION(run_lua)
JSON_FUNCTION(disable_skill)
JSON_FUNCTION(disable_skill_in_dirs)
JSON_FUNCTION(enable_skill)
JSON_FUNCTION(uninstall_skill)
JSON_FUNCTION(install_skill)
JSON_FUNCTION(update_skill)
JSON_FUNCTION(system_disable_skill)
JSON_FUNCTION(system_disable_skill_in_dirs)
JSON_FUNCTION(system_enable_skill)
JSON_FUNCTION(system_uninstall_skill)
JSON_FUNCTION(system_install_skill)
JSON_FUNCTION(system_update_skill)
JSON_FUNCTION(load_report)
JSON_FUNCTION(system_private_install_skill_from_url_manifest)
JSON_FUNCTION(system_private_update_skill_from_url_manifest)
JSON_FUNCTION(runtime_lease_create)
JSON_FUNCTION(runtime_lease_eval)
JSON_FUNCTION(runtime_lease_status)
JSON_FUNCTION(runtime_lease_list)
JSON_FUNCTION(runtime_lease_close)
JSON_FUNCTION(system_runtime_lease_create)
JSON_FUNCTION(system_runtime_lease_eval)
JSON_FUNCTION(system_runtime_lease_status)
JSON_FUNCTION(system_runtime_lease_list)
JSON_FUNCTION(system_runtime_lease_close)

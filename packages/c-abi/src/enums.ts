// A name's index is its code in include/luaskills_ffi.h.

export const AUTHORITIES = ["system", "delegated_tool"];
export const SOURCE_TYPES = ["github", "url", "official_hub", "private_url_manifest"];
export const PROVIDER_MODES = ["dynamic_library", "host_callback", "space_controller"];
export const CALLBACK_MODES = ["standard", "json"];
export const PROCESS_MODES = ["service", "managed"];
export const DATABASE_KINDS = ["sqlite", "lance_db"];
export const OVERFLOW_MODES = [null, "Truncate", "Page"];

#ifndef LSK_SHAPES_H
#define LSK_SHAPES_H

#include "shape.h"

/* From the host. */
extern const LskShape lsk_engine_options, lsk_root, lsk_context, lsk_install_request,
    lsk_uninstall_options;

/* To the host. */
extern const LskShape lsk_string_array, lsk_entry_list, lsk_help_list, lsk_help_detail,
    lsk_invocation_result, lsk_apply_result, lsk_uninstall_result, lsk_provider_request;

#endif

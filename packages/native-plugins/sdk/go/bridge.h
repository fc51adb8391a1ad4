#ifndef LUASKILLS_BRIDGE_H
#define LUASKILLS_BRIDGE_H

#include <stdlib.h>

#include "luaskills_plugin.h"

typedef enum {
  SLOT_REGISTER_TOOL,
  SLOT_REGISTER_STAGE,
  SLOT_REGISTER_OUTPUT_CHANNEL,
  SLOT_INJECT_TEXT,
  SLOT_INJECT_INTERRUPT_TEXT,
  SLOT_MEMORY_RECALL,
  SLOT_MEMORY_COMMIT,
  SLOT_MEMORY_INTROSPECT,
  SLOT_DOC_QUERY,
  SLOT_KNOWLEDGE_SEARCH,
  SLOT_SETTINGS_GET,
  SLOT_SETTINGS_SET,
  SLOT_LLM_LIST_SOURCES,
  SLOT_SOCIAL_GET_PERSON,
  SLOT_SUBSCRIBE
} core_slot;

/* A slot's strings and integers, each in their order. */
typedef struct {
  char *text[3];
  int32_t number[2];
} core_args;

/* Go cannot call a C function pointer. */
char *luaskills_call_core(const core_table *core, core_slot slot, core_args args);
void luaskills_free_core_string(const core_table *core, char *string);

#endif

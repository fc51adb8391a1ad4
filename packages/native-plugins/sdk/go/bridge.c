#include "bridge.h"

/* The exports in bridge.go. cgo knows no const, so its own header cannot fill the table. */
char *luaskillsInit(const char *name, const char *config_json);
char *luaskillsStart(const core_table *core, int32_t version);
char *luaskillsStop(void);
char *luaskillsTool(int32_t handler_id, const char *args_json);
char *luaskillsStage(int32_t handler_id, const char *ctx_json);
char *luaskillsOutput(int32_t handler_id, const char *msg_type, const char *payload_json);
char *luaskillsEvent(int32_t handler_id, const char *event_json);

static void free_string(char *string) { free(string); }

/* The table lives in C, because C may not keep Go's memory. */
const plugin_table *plugin_init(void) {
  static const plugin_table table = {
      .version = LUASKILLS_PLUGIN_ABI,
      .version_min = 1,
      .init_plugin = luaskillsInit,
      .start_plugin = luaskillsStart,
      .stop_plugin = luaskillsStop,
      .free_string = free_string,
      .tool_handler = luaskillsTool,
      .stage_handler = luaskillsStage,
      .output_handler = luaskillsOutput,
      .event_handler = luaskillsEvent,
  };
  return &table;
}

char *luaskills_call_core(const core_table *core, core_slot slot, core_args args) {
  char **text = args.text;
  const int32_t *number = args.number;
  switch (slot) {
  case SLOT_REGISTER_TOOL:
    return core->register_tool(text[0], text[1], number[0]);
  case SLOT_REGISTER_STAGE:
    return core->register_stage(text[0], number[0]);
  case SLOT_REGISTER_OUTPUT_CHANNEL:
    return core->register_output_channel(text[0], number[0], text[1], number[1]);
  case SLOT_INJECT_TEXT:
    return core->inject_text(text[0], text[1], text[2]);
  case SLOT_INJECT_INTERRUPT_TEXT:
    return core->inject_interrupt_text(text[0], text[1], text[2]);
  case SLOT_MEMORY_RECALL:
    return core->memory_recall(text[0], number[0]);
  case SLOT_MEMORY_COMMIT:
    return core->memory_commit(text[0]);
  case SLOT_MEMORY_INTROSPECT:
    return core->memory_introspect();
  case SLOT_DOC_QUERY:
    return core->doc_query(text[0], number[0]);
  case SLOT_KNOWLEDGE_SEARCH:
    return core->knowledge_search(text[0], number[0]);
  case SLOT_SETTINGS_GET:
    return core->settings_get(text[0]);
  case SLOT_SETTINGS_SET:
    return core->settings_set(text[0], text[1]);
  case SLOT_LLM_LIST_SOURCES:
    return core->llm_list_sources();
  case SLOT_SOCIAL_GET_PERSON:
    return core->social_get_person(text[0]);
  case SLOT_SUBSCRIBE:
    return core->subscribe(text[0], number[0]);
  }
  abort();
}

void luaskills_free_core_string(const core_table *core, char *string) { core->free_string(string); }

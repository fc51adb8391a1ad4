#include "luaskills_helpers.h"

enum { TOOL_GREET = 1 };

static char *greet(const char *args_json) {
  char *name = luaskills_string_field(args_json, "name");
  char *greeting = luaskills_join("Hello, ", name && *name ? name : "world", "!");
  char *reply = luaskills_text(greeting);
  free(greeting);
  free(name);
  return reply;
}

static char *init(const char *name, const char *config_json) {
  (void)name;
  (void)config_json;
  return NULL;
}

static char *start(const core_table *core, int32_t version) {
  (void)version;
  const char *definition = "{\"description\":\"Greets someone\","
                           "\"parameters\":{\"type\":\"object\",\"properties\":{"
                           "\"name\":{\"type\":\"string\",\"description\":\"Who to greet\"}}}}";
  return luaskills_relay(core, core->register_tool("greet", definition, TOOL_GREET));
}

static char *stop(void) { return NULL; }

static char *handle_tool(int32_t handler_id, const char *args_json) {
  return handler_id == TOOL_GREET ? greet(args_json) : luaskills_error("not_found", "no such tool");
}

const plugin_table *plugin_init(void) {
  static const plugin_table table = {
      .version = LUASKILLS_PLUGIN_ABI,
      .version_min = 1,
      .init_plugin = init,
      .start_plugin = start,
      .stop_plugin = stop,
      .free_string = luaskills_free,
      .tool_handler = handle_tool,
  };
  return &table;
}

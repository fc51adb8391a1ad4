/* Dispatch by name, an output channel, settings and injected text. */
#include <stdbool.h>

#include "luaskills_helpers.h"

enum { BY_NAME = 0, JOURNAL_CHANNEL = 1 };

static const core_table *core;
static char *prefix;

static char *write_note(const char *text, bool urgent) {
  char *value = luaskills_quote("", text, "");
  char *error = core->settings_set("last", value);
  free(value);
  if (!error) {
    error = urgent ? core->inject_interrupt_text("journal", "notes", text)
                   : core->inject_text("journal", "notes", text);
  }
  return error ? luaskills_relay(core, error) : luaskills_text("Noted.");
}

static char *invoke_tool(const char *name, const char *args_json) {
  if (strcmp(name, "last") == 0) {
    return luaskills_relay(core, core->settings_get("last"));
  }
  char *text = luaskills_string_field(args_json, "text");
  char *reply = text ? write_note(text, strcmp(name, "alert") == 0)
                     : luaskills_error("invalid_argument", "'text' must be a string");
  free(text);
  return reply;
}

/* Only before_output is registered. The reply holds just the field that changes. */
static char *invoke_stage(const char *stage, const char *ctx_json) {
  (void)stage;
  char *text = luaskills_string_field(ctx_json, "final_text");
  if (!text) {
    return NULL;
  }
  char *prefixed = luaskills_join(prefix ? prefix : "", text, "");
  char *reply = luaskills_quote("{\"result\":{\"final_text\":", prefixed, "}}");
  free(prefixed);
  free(text);
  return reply;
}

static char *print_message(int32_t handler_id, const char *msg_type, const char *payload_json) {
  (void)handler_id;
  char *content = luaskills_string_field(payload_json, "content");
  int written = printf("%s: %s\n", msg_type, content ? content : payload_json);
  free(content);
  return written < 0 ? luaskills_error("unavailable", "cannot write to stdout") : NULL;
}

static char *init(const char *name, const char *config_json) {
  (void)name;
  prefix = luaskills_string_field(config_json, "prefix");
  return NULL;
}

#define TAKES_TEXT                                                                                 \
  "\"parameters\":{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\"}},"           \
  "\"required\":[\"text\"]}"

static char *start(const core_table *table, int32_t version) {
  (void)version;
  static const char *const tools[][2] = {
      {"note", "{\"description\":\"Saves a note and tells the host\"," TAKES_TEXT "}"},
      {"alert", "{\"description\":\"Saves a note and interrupts the host\"," TAKES_TEXT "}"},
      {"last", "{\"description\":\"Gives the last note\"}"},
  };
  core = table;
  char *error = core->register_stage("before_output", BY_NAME);
  for (size_t i = 0; !error && i < sizeof tools / sizeof *tools; i++) {
    error = core->register_tool(tools[i][0], tools[i][1], BY_NAME);
  }
  if (!error) {
    error = core->register_output_channel("journal", LUASKILLS_CAP_TEXT | LUASKILLS_CAP_STRUCTURED,
                                          "Prints to the host's log", JOURNAL_CHANNEL);
  }
  return luaskills_relay(core, error);
}

static char *stop(void) {
  free(prefix);
  return NULL;
}

const plugin_table *plugin_init(void) {
  static const plugin_table table = {
      .version = LUASKILLS_PLUGIN_ABI,
      .version_min = 1,
      .init_plugin = init,
      .start_plugin = start,
      .stop_plugin = stop,
      .invoke_tool = invoke_tool,
      .invoke_stage = invoke_stage,
      .free_string = luaskills_free,
      .output_handler = print_message,
  };
  return &table;
}

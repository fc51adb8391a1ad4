/*
 * Optional helpers for replies and string arguments; for anything richer, add a JSON library.
 * Every `char *` comes from malloc, so use luaskills_free as the plugin's free_string.
 */
#ifndef LUASKILLS_HELPERS_H
#define LUASKILLS_HELPERS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "luaskills_plugin.h"

static inline void luaskills_free(char *string) { free(string); }

/* Out of memory, the plugin ends: the host reports a crash and starts it again. */
static inline char *luaskills_alloc(size_t size) {
  char *memory = (char *)malloc(size);
  if (!memory) {
    abort();
  }
  return memory;
}

static inline char *luaskills_join(const char *before, const char *middle, const char *after) {
  size_t size = strlen(before) + strlen(middle) + strlen(after) + 1;
  char *joined = luaskills_alloc(size);
  (void)snprintf(joined, size, "%s%s%s", before, middle, after);
  return joined;
}

/* Writes `text` as a JSON string between two pieces of JSON. */
static inline char *luaskills_quote(const char *before, const char *text, const char *after) {
  char *quoted = luaskills_alloc(strlen(text) * 6 + 3);
  char *out = quoted;
  *out++ = '"';
  for (; *text; text++) {
    if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
      out += snprintf(out, 7, "\\u%04x", (unsigned)*text);
    } else {
      *out++ = *text;
    }
  }
  *out++ = '"';
  *out = '\0';
  char *joined = luaskills_join(before, quoted, after);
  free(quoted);
  return joined;
}

/* A result that is already JSON. */
static inline char *luaskills_result(const char *json) {
  return luaskills_join("{\"result\":", json, "}");
}

/* A result that is plain text. */
static inline char *luaskills_text(const char *text) {
  return luaskills_quote("{\"result\":", text, "}");
}

static inline char *luaskills_error(const char *code, const char *message) {
  char *start = luaskills_quote("{\"error\":{\"code\":", code, ",\"message\":");
  char *error = luaskills_quote(start, message, "}}");
  free(start);
  return error;
}

/* Turns a reply of the core into one that the plugin may return, and releases the original. */
static inline char *luaskills_relay(const core_table *core, char *reply) {
  char *copy = reply ? luaskills_join("", reply, "") : NULL;
  core->free_string(reply);
  return copy;
}

/* From the opening quote of a JSON string to its closing one. */
static inline const char *luaskills_string_end(const char *at) {
  for (at++; *at != '"'; at++) {
    at += *at == '\\';
  }
  return at;
}

/* The core writes \u only for controls and lone surrogates. Those that C cannot hold become '?'. */
static inline char *luaskills_unquote(const char *at) {
  static const char names[] = "bfnrt";
  const char *end = luaskills_string_end(at);
  char *text = luaskills_alloc((size_t)(end - at));
  char *out = text;
  for (at++; at < end; at++) {
    if (*at != '\\') {
      *out++ = *at;
    } else if (*++at == 'u') {
      const char digits[] = {at[1], at[2], at[3], at[4], '\0'};
      long code = strtol(digits, NULL, 16);
      *out++ = (char)(code > 0 && code < 0x80 ? code : '?');
      at += 4;
    } else {
      const char *name = strchr(names, *at);
      *out++ = (char)(name ? "\b\f\n\r\t"[name - names] : *at);
    }
  }
  *out = '\0';
  return text;
}

/*
 * The string under a top-level key, or NULL. Use it only on JSON from the core, which is valid
 * and has no spaces between tokens.
 */
static inline char *luaskills_string_field(const char *json, const char *key) {
  size_t length = strlen(key);
  int depth = 0;
  for (const char *at = json; *at; at++) {
    depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    if (*at != '"') {
      continue;
    }
    const char *name = at + 1;
    at = luaskills_string_end(at);
    if (depth == 1 && at[1] == ':' && (size_t)(at - name) == length &&
        strncmp(name, key, length) == 0) {
      return at[2] == '"' ? luaskills_unquote(at + 2) : NULL;
    }
  }
  return NULL;
}

#endif

/* Arguments become JSON under their C names. src/struct-requests.ts reads them. */
#include "shape.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  LskWriter *writer;
  LskError *error;
} Encoder;

static bool put_value(Encoder *encoder, LskInput input);

static bool put(Encoder *encoder, const char *text) {
  lsk_put_text(encoder->writer, text);
  return true;
}

static bool put_integer(Encoder *encoder, bool negative, uint64_t magnitude) {
  char digits[24];
  (void)snprintf(digits, sizeof digits, "%s%" PRIu64, negative ? "-" : "", magnitude);
  return put(encoder, digits);
}

static bool put_string(Encoder *encoder, LskInput input) {
  const char *text = *(const char *const *)input.value;
  if (input.kind == LSK_OPTIONAL && (!text || !*text)) return put(encoder, "null");
  if (!text) return lsk_fail(encoder->error, "%s must not be null", input.name);
  if (input.kind == LSK_NAME && !*text) {
    return lsk_fail(encoder->error, "%s must not be empty", input.name);
  }
  lsk_put_json_string(encoder->writer, text, strlen(text));
  return true;
}

/* The host's JSON travels as a string, so that a malformed one cannot reach into its neighbours. */
static bool put_json(Encoder *encoder, LskInput input) {
  const FfiBorrowedBuffer *json = input.value;
  if (json->len == 0) return put(encoder, "null");
  if (!json->ptr) return lsk_fail(encoder->error, "%s is null but has a length", input.name);
  if (json->len > LSK_MAX_BODY) return lsk_fail(encoder->error, "%s is over 500 MiB", input.name);
  lsk_put_json_string(encoder->writer, (const char *)json->ptr, json->len);
  return true;
}

static bool put_member(Encoder *encoder, LskInput input, bool first) {
  put(encoder, first ? "\"" : ",\"");
  put(encoder, input.name);
  put(encoder, "\":");
  return put_value(encoder, input);
}

static bool put_struct(Encoder *encoder, const char *name, const char *base,
                       const LskShape *shape) {
  const LskField *first = shape->fields;
  if (!*first->name) return put_value(encoder, (LskInput){name, first->kind, base, first->shape});
  put(encoder, "{");
  for (const LskField *field = first; field->name; field++) {
    LskInput member = {field->name, field->kind, base + field->offset, field->shape};
    if (!put_member(encoder, member, field == first)) return false;
  }
  return put(encoder, "}");
}

static bool put_pointer(Encoder *encoder, LskInput input) {
  const char *base;
  memcpy(&base, input.value, sizeof base);
  return base ? put_struct(encoder, input.name, base, input.shape) : put(encoder, "null");
}

static bool put_array(Encoder *encoder, LskInput input) {
  LskArray array;
  memcpy(&array, input.value, sizeof array);
  if (!array.items && array.length > 0) {
    return lsk_fail(encoder->error, "%s is null but has a length", input.name);
  }
  put(encoder, "[");
  for (size_t i = 0; i < array.length; i++) {
    if (i > 0) put(encoder, ",");
    const char *item = (const char *)array.items + i * input.shape->size;
    if (!put_struct(encoder, input.name, item, input.shape)) return false;
  }
  return put(encoder, "]");
}

static bool put_value(Encoder *encoder, LskInput input) {
  switch (input.kind) {
  case LSK_JSON:
    return put_json(encoder, input);
  case LSK_FLAG:
    return put(encoder, *(const uint8_t *)input.value ? "true" : "false");
  case LSK_I32: {
    int64_t number = *(const int32_t *)input.value;
    return put_integer(encoder, number < 0, (uint64_t)(number < 0 ? -number : number));
  }
  case LSK_U64:
    return put_integer(encoder, false, *(const uint64_t *)input.value);
  case LSK_SIZE:
    return put_integer(encoder, false, *(const size_t *)input.value);
  case LSK_STRUCT:
    return put_struct(encoder, input.name, input.value, input.shape);
  case LSK_POINTER:
    return put_pointer(encoder, input);
  case LSK_ARRAY:
    return put_array(encoder, input);
  default:
    return put_string(encoder, input);
  }
}

bool lsk_encode(LskWriter *writer, const LskInput *inputs, LskError *error) {
  Encoder encoder = {writer, error};
  put(&encoder, "{");
  for (const LskInput *input = inputs; input->name; input++) {
    if (!put_member(&encoder, *input, input == inputs)) return false;
  }
  return put(&encoder, "}");
}

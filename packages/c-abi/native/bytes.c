#include "bytes.h"
#include <stdlib.h>
#include <string.h>

static bool reserve(LskWriter *writer, size_t extra) {
  if (extra > LSK_MAX_BODY - writer->length) return false;
  size_t needed = writer->length + extra;
  if (needed <= writer->capacity) return true;
  size_t capacity = needed + writer->length + 256;
  uint8_t *data = realloc(writer->data, capacity);
  if (!data) return false;
  writer->data = data;
  writer->capacity = capacity;
  return true;
}

void lsk_put_raw(LskWriter *writer, const void *data, size_t length) {
  if (writer->failed || length == 0) return;
  writer->failed = !reserve(writer, length);
  if (writer->failed) return;
  memcpy(writer->data + writer->length, data, length);
  writer->length += length;
}

void lsk_put_text(LskWriter *writer, const char *text) { lsk_put_raw(writer, text, strlen(text)); }

/* Bytes above 127 pass as they are: the runtime checks that they are UTF-8. */
void lsk_put_json_string(LskWriter *writer, const char *text, size_t length) {
  size_t start = 0;
  lsk_put_text(writer, "\"");
  for (size_t i = 0; i < length; i++) {
    uint8_t byte = (uint8_t)text[i];
    if (byte >= ' ' && byte != '"' && byte != '\\') continue;
    static const char HEX[] = "0123456789abcdef";
    const char escape[] = {'\\', 'u', '0', '0', HEX[byte / 16], HEX[byte % 16]};
    lsk_put_raw(writer, text + start, i - start);
    lsk_put_raw(writer, escape, sizeof escape);
    start = i + 1;
  }
  lsk_put_raw(writer, text + start, length - start);
  lsk_put_text(writer, "\"");
}

void lsk_store_number(uint8_t *target, uint64_t value) {
  for (int i = 0; i < 8; i++) target[i] = (uint8_t)(value >> (8 * i));
}

void lsk_put_number(LskWriter *writer, uint64_t value) {
  uint8_t bytes[8];
  lsk_store_number(bytes, value);
  lsk_put_raw(writer, bytes, sizeof bytes);
}

void lsk_put_block(LskWriter *writer, const void *data, size_t length) {
  lsk_put_number(writer, length);
  lsk_put_raw(writer, data, length);
}

static const uint8_t *take(LskReader *reader, uint64_t length) {
  if (length > reader->left) reader->failed = true;
  if (reader->failed || length == 0) return NULL;
  const uint8_t *start = reader->at;
  reader->at += length;
  reader->left -= length;
  return start;
}

uint64_t lsk_take_number(LskReader *reader) {
  const uint8_t *bytes = take(reader, 8);
  uint64_t value = 0;
  for (int i = 0; bytes && i < 8; i++) value |= (uint64_t)bytes[i] << (8 * i);
  return value;
}

FfiBorrowedBuffer lsk_take_block(LskReader *reader) {
  uint64_t length = lsk_take_number(reader);
  const uint8_t *start = take(reader, length);
  return (FfiBorrowedBuffer){start, start ? length : 0};
}

/* Writing and reading the bodies of frames. Both remember a failure, so callers check once. */
#ifndef LSK_BYTES_H
#define LSK_BYTES_H

#include "luaskills_json_ffi.h"
#include <stdbool.h>

/* The most that one frame carries. It is below the longest string that Node can hold. */
#define LSK_MAX_BODY ((size_t)500 * 1024 * 1024)

/* Starts zeroed. Its owner frees data. */
typedef struct {
  uint8_t *data;
  size_t length, capacity;
  bool failed;
} LskWriter;

typedef struct {
  const uint8_t *at;
  size_t left;
  bool failed;
} LskReader;

void lsk_put_raw(LskWriter *writer, const void *data, size_t length);
void lsk_put_text(LskWriter *writer, const char *text);
void lsk_put_json_string(LskWriter *writer, const char *text, size_t length);

/* A number is 8 bytes, low byte first. A block is a number, then that many bytes. */
void lsk_store_number(uint8_t *target, uint64_t value);
void lsk_put_number(LskWriter *writer, uint64_t value);
void lsk_put_block(LskWriter *writer, const void *data, size_t length);
uint64_t lsk_take_number(LskReader *reader);
FfiBorrowedBuffer lsk_take_block(LskReader *reader);

#endif

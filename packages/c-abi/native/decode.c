/* Results come as numbers and blocks in field order. src/struct-results.ts writes them. */
#include "shape.h"
#include <stdlib.h>
#include <string.h>

size_t lsk_size_of(LskKind kind, const LskShape *shape) {
  static const size_t SIZES[] = {
      [LSK_NAME] = sizeof(char *),           [LSK_TEXT] = sizeof(char *),
      [LSK_OPTIONAL] = sizeof(char *),       [LSK_JSON] = sizeof(FfiBorrowedBuffer),
      [LSK_BUFFER] = sizeof(FfiOwnedBuffer), [LSK_FLAG] = sizeof(uint8_t),
      [LSK_I32] = sizeof(int32_t),           [LSK_U64] = sizeof(uint64_t),
      [LSK_SIZE] = sizeof(size_t),           [LSK_POINTER] = sizeof(void *),
      [LSK_ARRAY] = sizeof(LskArray),
  };
  return kind == LSK_STRUCT ? shape->size : SIZES[kind];
}

/* The copy of a block, with `padding` NULs after it. */
static LskArray take_bytes(LskReader *reader, size_t padding) {
  FfiBorrowedBuffer block = lsk_take_block(reader);
  if (block.len + padding == 0) return (LskArray){0};
  void *copy = calloc(block.len + padding, 1);
  if (!copy) reader->failed = true;
  if (copy && block.ptr) memcpy(copy, block.ptr, block.len);
  return (LskArray){copy, copy ? block.len : 0};
}

static LskArray take_structs(LskReader *reader, uint64_t count, const LskShape *shape) {
  /* Each takes a number at least, so a false count cannot ask for much memory. */
  if (count > reader->left / 8) reader->failed = true;
  if (reader->failed || count == 0) return (LskArray){0};
  char *items = calloc(count, shape->size);
  if (!items) reader->failed = true;
  for (size_t i = 0; i < count && !reader->failed; i++) {
    lsk_decode(reader, LSK_STRUCT, items + i * shape->size, shape);
  }
  return (LskArray){items, items ? count : 0};
}

/* A C string or a pointer is the first half of this; a buffer or an array is all of it. */
static LskArray take_allocation(LskReader *reader, LskKind kind, const LskShape *shape) {
  if (kind == LSK_POINTER) return take_structs(reader, 1, shape);
  if (kind == LSK_ARRAY) return take_structs(reader, lsk_take_number(reader), shape);
  return take_bytes(reader, kind == LSK_TEXT ? 1 : 0);
}

void lsk_decode(LskReader *reader, LskKind kind, void *target, const LskShape *shape) {
  switch (kind) {
  case LSK_FLAG:
    *(uint8_t *)target = lsk_take_number(reader) != 0;
    break;
  case LSK_I32:
    *(int32_t *)target = (int32_t)lsk_take_number(reader);
    break;
  case LSK_U64:
    *(uint64_t *)target = lsk_take_number(reader);
    break;
  case LSK_SIZE:
    *(size_t *)target = lsk_take_number(reader);
    break;
  case LSK_STRUCT:
    for (const LskField *field = shape->fields; field->name; field++) {
      lsk_decode(reader, field->kind, (char *)target + field->offset, field->shape);
    }
    break;
  default: {
    LskArray allocation = take_allocation(reader, kind, shape);
    memcpy(target, &allocation, lsk_size_of(kind, shape));
  }
  }
}

void lsk_release(LskKind kind, void *target, const LskShape *shape) {
  size_t size = lsk_size_of(kind, shape);
  if (kind == LSK_STRUCT) {
    for (const LskField *field = shape->fields; field->name; field++) {
      lsk_release(field->kind, (char *)target + field->offset, field->shape);
    }
  } else if (kind < LSK_FLAG || kind > LSK_SIZE) {
    LskArray allocation = {NULL, 1};
    memcpy(&allocation, target, size);
    for (size_t i = 0; shape && allocation.items && i < allocation.length; i++) {
      lsk_release(LSK_STRUCT, (char *)allocation.items + i * shape->size, shape);
    }
    free(allocation.items);
  }
  memset(target, 0, size);
}

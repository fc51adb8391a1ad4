/* Descriptions of the public structs, which drive all encoding, decoding and freeing. */
#ifndef LSK_SHAPE_H
#define LSK_SHAPE_H

#include "bytes.h"
#include "failure.h"

typedef enum {
  LSK_NAME,     /* A C string that is neither NULL nor empty. */
  LSK_TEXT,     /* A C string that is not NULL. */
  LSK_OPTIONAL, /* A C string. NULL and empty mean absent. */
  LSK_JSON,     /* An FfiBorrowedBuffer. */
  LSK_BUFFER,   /* An FfiOwnedBuffer. */
  LSK_FLAG,
  LSK_I32,
  LSK_U64,
  LSK_SIZE,
  LSK_STRUCT,  /* A shape in place. */
  LSK_POINTER, /* A pointer to one, or NULL. */
  LSK_ARRAY    /* An LskArray of them. */
} LskKind;

/* Every array in the ABI is a pointer with its length straight after. */
typedef struct {
  void *items;
  size_t length;
} LskArray;

typedef struct {
  const char *name;
  LskKind kind;
  size_t offset;
  const struct LskShape *shape;
} LskField;

/* The fields end with a zeroed one. A single field with an empty name is a bare value. */
typedef struct LskShape {
  size_t size;
  const LskField *fields;
} LskShape;

typedef struct {
  const char *name;
  LskKind kind;
  const void *value;
  const LskShape *shape;
} LskInput;

/* Writes the inputs, which end with a zeroed one, as a JSON object. */
bool lsk_encode(LskWriter *writer, const LskInput *inputs, LskError *error);
/* Fills a zeroed target. Even when the reader fails, the target is fit for lsk_release. */
void lsk_decode(LskReader *reader, LskKind kind, void *target, const LskShape *shape);
/* Frees what the target owns, and zeroes it. */
void lsk_release(LskKind kind, void *target, const LskShape *shape);
size_t lsk_size_of(LskKind kind, const LskShape *shape);

#endif

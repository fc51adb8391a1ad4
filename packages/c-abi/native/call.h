/* A whole call: the request, the callbacks that it causes, and the answer. */
#ifndef LSK_CALL_H
#define LSK_CALL_H

#include "shape.h"

typedef struct {
  const char *name;
  LskKind kind;
  void *target;
  const LskShape *shape;
} LskOutput;

FfiOwnedBuffer lsk_call_json(const char *operation, FfiBorrowedBuffer request);

/* `function` is the full C name. Both lists end with a zeroed item. */
int32_t lsk_call_struct(const char *function, const LskInput *inputs, const LskOutput *outputs,
                        FfiOwnedBuffer *error_out);

#endif

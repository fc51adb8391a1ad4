#ifndef LSK_FAILURE_H
#define LSK_FAILURE_H

#include "luaskills_ffi.h"
#include <stdbool.h>

/* A message for the host. It is empty until something goes wrong. */
typedef struct {
  char text[1024];
} LskError;

/* Sets the message, and returns false. */
__attribute__((format(printf, 2, 3))) bool lsk_fail(LskError *error, const char *format, ...);

/* Copies the message to error_out, which may be NULL, and returns the failing status. */
int32_t lsk_report(const char *text, FfiOwnedBuffer *error_out);

#endif

#include "failure.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool lsk_fail(LskError *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start in all files but one */
  (void)vsnprintf(error->text, sizeof error->text, format, arguments);
  va_end(arguments);
  return false;
}

int32_t lsk_report(const char *text, FfiOwnedBuffer *error_out) {
  if (!error_out) return 1;
  size_t length = strlen(text);
  error_out->ptr = luaskills_ffi_bytes_clone((const uint8_t *)text, length);
  error_out->len = error_out->ptr ? length : 0;
  return 1;
}

/* The clone and free functions. They never reach the runtime, so they work in a callback. */
#include "shapes.h"
#include <stdlib.h>
#include <string.h>

uint8_t *luaskills_ffi_bytes_clone(const uint8_t *value, size_t len) {
  uint8_t *copy = value && len > 0 ? malloc(len) : NULL;
  return copy ? memcpy(copy, value, len) : NULL;
}

int32_t luaskills_ffi_buffer_clone(const uint8_t *value, size_t len, FfiOwnedBuffer *buffer_out,
                                   FfiOwnedBuffer *error_out) {
  if (error_out) *error_out = (FfiOwnedBuffer){0};
  if (!buffer_out) return lsk_report("buffer_out must not be null", error_out);
  *buffer_out = (FfiOwnedBuffer){0};
  if (len == 0) return 0;
  if (!value) return lsk_report("value is null but has a length", error_out);
  uint8_t *copy = luaskills_ffi_bytes_clone(value, len);
  if (!copy) return lsk_report("out of memory", error_out);
  *buffer_out = (FfiOwnedBuffer){copy, len};
  return 0;
}

/* How many bytes at `text` belong to one character, and whether that character is whole. */
static size_t scan_character(const uint8_t *text, bool *whole) {
  uint8_t lead = text[0];
  *whole = lead < 0x80;
  if (lead < 0xC2 || lead > 0xF4) return 1;
  size_t wanted = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  /* The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
  uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (text[1] < low || text[1] > high) return 1;
  size_t length = 2;
  while (length < wanted && (text[length] & 0xC0) == 0x80) length++;
  *whole = length == wanted;
  return length;
}

char *luaskills_ffi_string_clone(const char *value) {
  LskWriter copy = {0};
  for (const char *at = value; at && *at;) {
    bool whole;
    size_t length = scan_character((const uint8_t *)at, &whole);
    lsk_put_raw(&copy, whole ? at : "\xEF\xBF\xBD", whole ? length : 3);
    at += length;
  }
  lsk_put_raw(&copy, "", 1);
  if (!copy.failed) return (char *)copy.data;
  free(copy.data);
  return NULL;
}

void luaskills_ffi_string_free(char *value) { free(value); }
void luaskills_ffi_buffer_free(FfiOwnedBuffer value) { free(value.ptr); }

void luaskills_ffi_bytes_free(uint8_t *value, size_t len) {
  (void)len;
  free(value);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses */
#define FREE_FUNCTION(name, Type, shape)                                                           \
  void luaskills_ffi_##name##_free(Type *value) { lsk_release(LSK_POINTER, &value, &(shape)); }
/* NOLINTEND(bugprone-macro-parentheses) */

FREE_FUNCTION(string_array, FfiStringArray, lsk_string_array)
FREE_FUNCTION(entry_list, FfiRuntimeEntryDescriptorList, lsk_entry_list)
FREE_FUNCTION(help_list, FfiRuntimeSkillHelpDescriptorList, lsk_help_list)
FREE_FUNCTION(help_detail, FfiRuntimeHelpDetail, lsk_help_detail)
FREE_FUNCTION(invocation_result, FfiRuntimeInvocationResult, lsk_invocation_result)
FREE_FUNCTION(skill_apply_result, FfiSkillApplyResult, lsk_apply_result)
FREE_FUNCTION(skill_uninstall_result, FfiSkillUninstallResult, lsk_uninstall_result)

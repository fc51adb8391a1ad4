/* Feeds damaged frames to everything that reads the runtime's bytes. Usage: frames SEED ROUNDS */
#define _GNU_SOURCE
#include "callback.h"
#include "shapes.h"
#include "slots.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const LskShape *const SHAPES[] = {
    &lsk_string_array,      &lsk_entry_list,   &lsk_help_list,        &lsk_help_detail,
    &lsk_invocation_result, &lsk_apply_result, &lsk_uninstall_result, &lsk_provider_request};
enum { SHAPE_COUNT = 8 };

static uint64_t state;
static int decoded, refused, callbacks;

static uint64_t below(uint64_t bound) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (state >> 33) % bound;
}

/* Starting from a valid value is what gets the damage deep into the decoder. */
static void put_valid(LskWriter *writer, LskKind kind, const LskShape *shape) {
  if (kind == LSK_STRUCT) {
    for (const LskField *field = shape->fields; field->name; field++)
      put_valid(writer, field->kind, field->shape);
  } else if (kind == LSK_ARRAY) {
    uint64_t count = below(4);
    lsk_put_number(writer, count);
    while (count-- > 0) put_valid(writer, LSK_STRUCT, shape);
  } else if (kind >= LSK_FLAG) {
    lsk_put_number(writer, below(3));
  } else {
    lsk_put_block(writer, "some\0text", below(10));
  }
}

static void put_frame(LskWriter *stream) {
  LskWriter body = {0};
  bool callback = below(4) == 0;
  uint64_t id = callback ? SHAPE_COUNT - 1 : below(SHAPE_COUNT);
  if (callback) {
    lsk_put_number(&body, below(LSK_SLOT_COUNT + 1));
    lsk_put_number(&body, below(3));
  }
  put_valid(&body, LSK_STRUCT, SHAPES[id]);
  lsk_put_number(stream, body.length);
  lsk_put_number(stream, callback ? LSK_CALLBACK : LSK_RESULT);
  lsk_put_number(stream, id);
  lsk_put_raw(stream, body.data, body.length);
  free(body.data);
}

static void damage(LskWriter *stream) {
  static const uint64_t EDGES[] = {0, 1, 255, INT32_MAX, UINT32_MAX, INT64_MAX, UINT64_MAX};
  for (uint64_t left = below(4); left > 0 && stream->length > 8; left--) {
    size_t at = below(stream->length - 8);
    uint64_t how = below(8);
    if (how == 0)
      stream->length = at;
    else if (how < 4)
      lsk_store_number(stream->data + at, EDGES[below(7)]);
    else
      stream->data[at] = (uint8_t)below(256);
  }
}

static int32_t on_sqlite(const FfiSqliteProviderRequest *request, void *user_data,
                         FfiOwnedBuffer *response_out, FfiOwnedBuffer *error_out) {
  callbacks += !user_data && strlen(request->binding.default_database_path) < SIZE_MAX;
  return luaskills_ffi_buffer_clone(request->input_json.ptr, request->input_json.len, response_out,
                                    error_out);
}

static int32_t on_json(FfiBorrowedBuffer request, void *user_data, FfiOwnedBuffer *response_out,
                       FfiOwnedBuffer *error_out) {
  callbacks += !user_data;
  return luaskills_ffi_buffer_clone(request.ptr, request.len, response_out, error_out);
}

static void consume(LskFrame *frame) {
  LskReader reader = {frame->body.ptr, frame->body.len, false};
  if (frame->kind == LSK_CALLBACK) {
    free(lsk_run_callback(&reader).data);
  } else {
    void *value = NULL;
    lsk_decode(&reader, LSK_POINTER, &value, SHAPES[frame->id % SHAPE_COUNT]);
    lsk_release(LSK_POINTER, &value, SHAPES[frame->id % SHAPE_COUNT]);
    *(reader.failed ? &refused : &decoded) += 1;
  }
  lsk_frame_free(frame);
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  state = strtoull(argv[1], NULL, 10);
  luaskills_ffi_set_sqlite_provider_callback(on_sqlite, NULL, NULL);
  luaskills_ffi_set_host_tool_json_callback(on_json, NULL, NULL);
  static LskInbox inbox;
  for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
    LskWriter stream = {0};
    for (int i = 0; i < 3; i++) put_frame(&stream);
    damage(&stream);
    int ends[2];
    if (pipe(ends) != 0 || write(ends[1], stream.data, stream.length) < 0) abort();
    close(ends[1]);
    inbox.start = inbox.end = 0;
    for (LskFrame *frame; (frame = lsk_frame_read(ends[0], &inbox));) consume(frame);
    close(ends[0]);
    free(stream.data);
  }
  printf("{\"decoded\":%d,\"refused\":%d,\"callbacks\":%d}\n", decoded, refused, callbacks);
  return 0;
}

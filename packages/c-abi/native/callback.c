#include "callback.h"
#include "failure.h"
#include "shapes.h"
#include "slots.h"
#include <stdlib.h>

typedef struct {
  int32_t status;
  FfiOwnedBuffer response, data, error;
} Outcome;

static void run_json(LskCallback callback, LskReader *reader, Outcome *out) {
  FfiBorrowedBuffer request = lsk_take_block(reader);
  if (reader->failed) return;
  out->status = ((FfiJsonProviderCallback)callback.function)(request, callback.user_data,
                                                             &out->response, &out->error);
}

static void run_standard(LskCallback callback, uint64_t slot, LskReader *reader, Outcome *out) {
  /* The two requests have one layout. */
  union {
    FfiSqliteProviderRequest sqlite;
    FfiLanceDbProviderRequest lancedb;
  } request = {0};
  lsk_decode(reader, LSK_STRUCT, &request, &lsk_provider_request);
  if (!reader->failed && slot == LSK_SQLITE_STANDARD) {
    out->status = ((FfiSqliteProviderCallback)callback.function)(
        &request.sqlite, callback.user_data, &out->response, &out->error);
  } else if (!reader->failed) {
    out->status = ((FfiLanceDbProviderCallback)callback.function)(
        &request.lancedb, callback.user_data, &out->response, &out->data, &out->error);
  }
  lsk_release(LSK_STRUCT, &request, &lsk_provider_request);
}

static void put_and_free(LskWriter *reply, FfiOwnedBuffer buffer) {
  lsk_put_block(reply, buffer.ptr, buffer.ptr ? buffer.len : 0);
  free(buffer.ptr);
}

static LskWriter to_reply(Outcome outcome) {
  LskWriter reply = {0};
  lsk_put_number(&reply, outcome.status != 0);
  put_and_free(&reply, outcome.response);
  put_and_free(&reply, outcome.data);
  put_and_free(&reply, outcome.error);
  return reply;
}

static LskWriter refuse(const char *text) {
  Outcome outcome = {0};
  outcome.status = lsk_report(text, &outcome.error);
  return to_reply(outcome);
}

LskWriter lsk_run_callback(LskReader *request) {
  uint64_t slot = lsk_take_number(request);
  LskCallback callback = lsk_slot_get(slot, lsk_take_number(request));
  if (!callback.function) return refuse("the callback is no longer registered");

  Outcome outcome = {.status = 1};
  if (slot == LSK_SQLITE_STANDARD || slot == LSK_LANCEDB_STANDARD) {
    run_standard(callback, slot, request, &outcome);
  } else {
    run_json(callback, request, &outcome);
  }
  LskWriter reply = to_reply(outcome);
  if (!reply.failed) return reply;
  free(reply.data);
  return refuse("the callback's response is over 500 MiB, or memory ran out");
}

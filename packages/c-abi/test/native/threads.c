#define _GNU_SOURCE
#include "support.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 100, LARGE = 1 << 20 };

static uint64_t engine, other_engine;
static pthread_barrier_t everyone;
static atomic_int threads_started;
static _Thread_local int thread_number;

/* It returns only once all the threads are inside it, so their calls must run side by side. */
static int32_t meet(FfiBorrowedBuffer request, void *user_data, FfiOwnedBuffer *response_out,
                    FfiOwnedBuffer *error_out) {
  CHECK(!user_data && !error_out->ptr);
  if (memmem(request.ptr, request.len, "meet", 4)) {
    pthread_barrier_wait(&everyone);
    FfiOwnedBuffer result;
    FAILS(luaskills_ffi_run_lua(engine, "return 1", json(""), NULL, &result, &error),
          "reentrant access");
    CHECK(lua_gives(other_engine, "return 'nested'", "nested"));
  }
  char reply[16];
  (void)snprintf(reply, sizeof reply, "%d", thread_number);
  fill(response_out, reply);
  return 0;
}

static void echo_large(void) {
  char *args = calloc(LARGE + 1, 1);
  memset(args, 'a' + thread_number, LARGE);
  args[0] = '[', args[1] = '"', args[LARGE - 2] = '"', args[LARGE - 1] = ']';
  FfiOwnedBuffer result;
  OK(luaskills_ffi_run_lua(engine, "return args", json(args), NULL, &result, &error));
  CHECK(equals(result, args));
  luaskills_ffi_buffer_free(result);
  free(args);
}

static void *work(void *unused) {
  thread_number = ++threads_started;
  char code[128], expected[32];
  for (int round = 0; round < ROUNDS; round++) {
    const char *tool = round == 0 ? "meet" : "ask";
    (void)snprintf(code, sizeof code, "return { vulcan.host.call('%s', {}).value, %d }", tool,
                   round);
    (void)snprintf(expected, sizeof expected, "[%d,%d]", thread_number, round);
    CHECK(lua_gives(engine, code, expected));
    CHECK(answer_has(luaskills_ffi_version_json(), "json-cabi"));
    OK(luaskills_ffi_set_host_tool_json_callback(meet, NULL, &error));
  }
  echo_large();
  return unused;
}

void test_threads(void) {
  pthread_barrier_init(&everyone, NULL, THREADS);
  FfiLuaEngineOptions options = default_options();
  other_engine = new_engine(options);
  options.pool.max_size = THREADS;
  engine = new_engine(options);
  OK(luaskills_ffi_set_host_tool_json_callback(meet, NULL, &error));
  run_on_threads(work, NULL);
  OK(luaskills_ffi_engine_free(engine, &error));
  OK(luaskills_ffi_engine_free(other_engine, &error));
}

/* The library as a guest in the host's process. */
#define _GNU_SOURCE
#include "support.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_barrier_t everyone;
static pid_t runtime;

static pid_t runtime_pid(uint64_t engine) {
  FfiOwnedBuffer result;
  const char *code = "return { tonumber(vulcan.process.exec('echo $PPID').stdout) }";
  OK(luaskills_ffi_run_lua(engine, code, json(""), NULL, &result, &error));
  pid_t pid = (pid_t)strtol((const char *)result.ptr + 1, NULL, 10);
  luaskills_ffi_buffer_free(result);
  /* Only a child of this process gives 0, so no other process can be signalled by mistake. */
  CHECK(pid > 1 && waitpid(pid, NULL, WNOHANG) == 0);
  return pid;
}

static int count_descriptors(bool inheritable_only) {
  int count = 0;
  for (int descriptor = 3; descriptor < 256; descriptor++) {
    int flags = fcntl(descriptor, F_GETFD);
    count += flags >= 0 && !(inheritable_only && (flags & FD_CLOEXEC));
  }
  return count;
}

static int32_t kill_runtime(FfiBorrowedBuffer request, void *user_data,
                            FfiOwnedBuffer *response_out, FfiOwnedBuffer *error_out) {
  CHECK(request.len > 0 && !user_data && !error_out->ptr);
  if (pthread_barrier_wait(&everyone) != 0) kill(runtime, SIGKILL);
  fill(response_out, "1");
  return 0;
}

static void *call_until_death(void *engine) {
  FfiOwnedBuffer result;
  const char *code = "vulcan.host.list() while true do end";
  FAILS(luaskills_ffi_run_lua(*(uint64_t *)engine, code, json(""), NULL, &result, &error),
        "stopped on signal 9");
  return NULL;
}

void test_runtime_death(void) {
  int descriptors = count_descriptors(false);
  FfiLuaEngineOptions options = default_options();
  options.pool.max_size = THREADS;
  uint64_t engine = new_engine(options);
  runtime = runtime_pid(engine);
  pthread_barrier_init(&everyone, NULL, THREADS);
  OK(luaskills_ffi_set_host_tool_json_callback(kill_runtime, NULL, &error));
  run_on_threads(call_until_death, &engine);
  CHECK(count_descriptors(false) == descriptors);
  CHECK(waitpid(runtime, NULL, WNOHANG) == -1 && errno == ECHILD);

  uint64_t next = new_engine(default_options());
  CHECK(next != engine && lua_gives(next, "return 'alive'", "alive"));
  FAILS(luaskills_ffi_engine_free(engine, &error), "not found");

  /* This time the host reaps it while it is idle, and the next write finds no reader. */
  runtime = runtime_pid(next);
  CHECK(kill(runtime, SIGKILL) == 0 && waitpid(runtime, NULL, 0) == runtime);
  CHECK(answer_has(luaskills_ffi_version_json(), "\"code\":\"unavailable\""));
}

static void ignore(int signal_number) { (void)signal_number; }

static void use_after_fork(uint64_t parents_engine) {
  int done[2];
  CHECK(pipe(done) == 0);
  if (fork() == 0) {
    FAILS(luaskills_ffi_engine_free(parents_engine, &error), "not found");
    _exit(write(done[1], "y", 1) != 1);
  }
  close(done[1]);
  char byte;
  CHECK(read(done[0], &byte, 1) == 1);
}

/* No stdin or stdout, SIGCHLD ignored, a timer that interrupts system calls, and a fork. */
void test_unruly_host(void) {
  close(STDIN_FILENO);
  close(STDOUT_FILENO);
  CHECK(signal(SIGCHLD, SIG_IGN) != SIG_ERR);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 2000}}, NULL);
  int inheritable = count_descriptors(true);

  CHECK(answer_has(luaskills_ffi_version_json(), "\"ok\":true"));
  CHECK(chdir(runtime_dir) == 0);
  uint64_t engine = new_engine(default_options());
  CHECK(lua_gives(
      engine,
      "io.write('x') return { vulcan.process.exec('exit 3').code, vulcan.fs.is_dir('user') }",
      "[3,true]"));
  CHECK(fcntl(STDIN_FILENO, F_GETFD) == -1 && fcntl(STDOUT_FILENO, F_GETFD) == -1);
  CHECK(count_descriptors(true) == inheritable);

  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  use_after_fork(engine);
  CHECK(lua_gives(engine, "return 'still ours'", "still ours"));
}

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int releases;

int add(int a, int b) { return a + b; }
double scale(float a, double b) { return a * b; }
bool negate(bool value) { return !value; }
uint64_t successor(uint64_t value) { return value + 1; }
char *duplicate(const char *text) { return text ? strdup(text) : NULL; }
int released(void) { return releases; }

void release(char *text) {
  free(text);
  releases++;
}

int split(const char *text, int *length, const char **rest) {
  *length = (int)strlen(text);
  *rest = text + 1;
  errno = ERANGE;
  return -1;
}

void crash(void) { abort(); }

void hang(const char *pid_file) {
  FILE *file = fopen(pid_file, "w");
  if (!file || fprintf(file, "%d\n", getpid()) < 0 || fclose(file) != 0) {
    abort();
  }
  for (;;) {
    sleep(1);
  }
}

import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const DECLARATIONS = `
  int add(int a, int b); double scale(float, double); bool negate(bool);
  uint64_t successor(uint64_t); /* a comment */ char *duplicate(const char *text);
  void release(char *); int released(void); // another
  int split(const char *, int *length, const char **rest);
  void crash(void); void hang(const char *); int getpid(void); void exit(int); void _exit(int);`;

export function buildLibrary(dir) {
  const library = join(dir, "libsample.so");
  execFileSync("cc", ["-shared", "-fPIC", "-o", library, join(import.meta.dirname, "sample.c")]);
  return library;
}

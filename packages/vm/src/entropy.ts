/** 48 random bits from the operating system. */
export function randomNumber(): number {
  // Unlike `import`, this does not load all of Web Crypto. Node buffers the bytes behind it.
  return process.getBuiltinModule("node:crypto").randomInt(2 ** 48 - 1);
}

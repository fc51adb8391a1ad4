/** Drops a BOM and a `#` first line, but keeps its line break so that line numbers hold. */
export function skipPreamble(source: string | Uint8Array): Uint8Array {
  let bytes = typeof source === "string" ? Buffer.from(source) : source;
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) bytes = bytes.subarray(3);
  if (bytes[0] !== 0x23) return bytes;
  const end = bytes.findIndex((byte) => byte === 0x0a || byte === 0x0d);
  return bytes.subarray(end < 0 ? bytes.length : end);
}

/** Replaces hexadecimal bytes that occur exactly once. Spaces are ignored. */
export interface Edit {
  /** The index of the function to edit. Without it, the edit must keep the length. */
  readonly fn?: number;
  readonly find: string;
  readonly put: string;
}

const IMPORTED_FUNCTIONS = 27;
const EXPORT_SECTION = 7;
const CODE_SECTION = 10;

/** Applies edits to a wasm binary, and exports more of its functions. */
export function rewrite(
  binary: Buffer,
  edits: readonly Edit[],
  exports: Readonly<Record<string, number>>,
): Buffer {
  const source = edits.filter((edit) => edit.fn === undefined).reduce(replace, binary);
  const parts = [source.subarray(0, 8)];
  for (let at = 8; at < source.length; ) {
    const id = source.readUInt8(at);
    const [size, start] = readNumber(source, at + 1);
    let section = source.subarray(start, start + size);
    if (id === EXPORT_SECTION) section = addExports(section, exports);
    if (id === CODE_SECTION) section = editFunctions(section, edits);
    parts.push(Buffer.of(id), number(section.length), section);
    at = start + size;
  }
  return Buffer.concat(parts);
}

function addExports(section: Buffer, exports: Readonly<Record<string, number>>): Buffer {
  const [count, start] = readNumber(section, 0);
  const added = Object.entries(exports).map(([name, fn]) =>
    Buffer.concat([number(name.length), Buffer.from(name), Buffer.of(0), number(fn)]),
  );
  return Buffer.concat([number(count + added.length), section.subarray(start), ...added]);
}

function editFunctions(section: Buffer, edits: readonly Edit[]): Buffer {
  const edited = new Set(edits.map((edit) => edit.fn));
  const parts: Buffer[] = [];
  let copied = 0;
  for (let fn = IMPORTED_FUNCTIONS, at = readNumber(section, 0)[1]; at < section.length; fn++) {
    const [size, start] = readNumber(section, at);
    if (edited.has(fn)) {
      const original = section.subarray(start, start + size);
      const body = edits.filter((edit) => edit.fn === fn).reduce(replace, original);
      parts.push(section.subarray(copied, at), number(body.length), body);
      copied = start + size;
    }
    at = start + size;
  }
  return Buffer.concat([...parts, section.subarray(copied)]);
}

function replace(bytes: Buffer, edit: Edit): Buffer {
  const find = fromHex(edit.find);
  const at = bytes.indexOf(find);
  if (at < 0 || bytes.includes(find, at + 1)) {
    throw new Error(`The bytes ${edit.find} must occur once in the Lua binary`);
  }
  return Buffer.concat([
    bytes.subarray(0, at),
    fromHex(edit.put),
    bytes.subarray(at + find.length),
  ]);
}

function fromHex(hex: string): Buffer {
  return Buffer.from(hex.replace(/\s/g, ""), "hex");
}

/** Reads an unsigned LEB128 number, and gives the offset after it. */
function readNumber(bytes: Buffer, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; ; at++) {
    const byte = bytes[at] ?? 0;
    value |= (byte & 127) << (7 * (at - start));
    if (byte < 128) return [value, at + 1];
  }
}

function number(value: number): Buffer {
  if (value < 128) return Buffer.of(value);
  return Buffer.concat([Buffer.of((value & 127) | 128), number(value >>> 7)]);
}

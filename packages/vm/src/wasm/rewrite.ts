import { assemble, leb128 } from "./assemble.js";

/** Replaces instructions in one function. */
export interface CodeEdit {
  readonly fn: number;
  readonly find: string;
  readonly put: string;
  /** How often `find` must occur. The default is once. */
  readonly times?: number;
}

export interface Edits {
  /** Pairs of the same length, in hexadecimal. The first must occur once in the binary. */
  readonly bytes: readonly (readonly [find: string, put: string])[];
  readonly code: readonly CodeEdit[];
  /** More functions to export, by index. */
  readonly exports: Readonly<Record<string, number>>;
}

const IMPORTED_FUNCTIONS = 27;
const EXPORT_SECTION = 7;
const CODE_SECTION = 10;

export function rewrite(binary: Buffer, edits: Edits): Buffer {
  const source = Buffer.from(binary);
  for (const [find, put] of edits.bytes) {
    for (const at of locate(source, fromHex(find), 1)) source.set(fromHex(put), at);
  }
  const parts: Buffer[] = [source.subarray(0, 8)];
  for (let at = 8; at < source.length; ) {
    const id = source.readUInt8(at);
    const [size, start] = readNumber(source, at + 1);
    let section: Buffer = source.subarray(start, start + size);
    if (id === EXPORT_SECTION) section = addExports(section, edits.exports);
    if (id === CODE_SECTION) section = editFunctions(section, edits.code);
    parts.push(Buffer.of(id), number(section.length), section);
    at = start + size;
  }
  return Buffer.concat(parts);
}

function addExports(section: Buffer, exports: Edits["exports"]): Buffer {
  const [count, start] = readNumber(section, 0);
  const added = Object.entries(exports).map(([name, fn]) =>
    Buffer.concat([number(name.length), Buffer.from(name), Buffer.of(0), number(fn)]),
  );
  return Buffer.concat([number(count + added.length), section.subarray(start), ...added]);
}

function editFunctions(section: Buffer, edits: readonly CodeEdit[]): Buffer {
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

function replace(body: Buffer, edit: CodeEdit): Buffer {
  const find = assemble(edit.find);
  const put = assemble(edit.put);
  return locate(body, find, edit.times ?? 1).reduceRight(
    (code, at) => Buffer.concat([code.subarray(0, at), put, code.subarray(at + find.length)]),
    body,
  );
}

function locate(bytes: Buffer, find: Buffer, times: number): number[] {
  const places: number[] = [];
  for (let at = bytes.indexOf(find); at >= 0; at = bytes.indexOf(find, at + 1)) places.push(at);
  if (places.length !== times) {
    throw new Error(`${find.toString("hex")} occurs ${places.length} times, not ${times}`);
  }
  return places;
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
  return Buffer.from(leb128(value), "hex");
}

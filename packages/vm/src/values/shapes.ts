import { isUtf8 } from "node:buffer";
import type { Instance } from "../wasm/instance.js";
import { Node, Table, Tag, Text } from "../wasm/layout.js";
import { formatNumber } from "./number.js";
import { refusal, typeOf } from "./reader.js";
import { arraySize, arraySlot, isEmpty, nodeCount, usedNodes } from "./table.js";

export interface Field {
  readonly name: string;
  /** The name's UTF-8 bytes, one a character, so that `<` gives byte order. */
  readonly raw: string;
  /** Where the value is, counted from the table's nodes. */
  readonly offset: number;
  /** `"name":` as bytes, kept by the first writer that needs it. */
  json?: Uint8Array;
}

interface Shape {
  /** Each node's key, or 0 where it is empty. */
  readonly keys: readonly number[];
  readonly fields: readonly Field[];
}

const MAX_SHAPES = 1024;
const MAX_SHAPE_NODES = 128;
const NOT_A_STRING = -1;

/** Lists objects' fields. Records with the same keys lay them out alike, and are sorted once. */
export class Shapes {
  readonly #instance: Instance;
  readonly #known = new Map<number, Shape>();
  readonly #keys: number[] = [];

  constructor(instance: Instance) {
    this.#instance = instance;
  }

  fields(table: number): readonly Field[] {
    const instance = this.#instance;
    const count = nodeCount(instance, table);
    if (count > MAX_SHAPE_NODES || arraySize(instance, table) > 0) return this.#list(table);
    const keys = this.#keys;
    let hash = count;
    for (let i = 0, node = instance.word(table + Table.nodes); i < count; i++, node += Node.size) {
      const key = this.#keyOf(node);
      if (key === NOT_A_STRING) return this.#list(table);
      keys[i] = key;
      hash = (Math.imul(hash, 31) + key) & 0x3fffffff;
    }
    const shape = this.#known.get(hash);
    if (shape?.keys.length === count && startsWith(keys, shape.keys)) return shape.fields;
    const fields = this.#list(table);
    if (this.#known.size < MAX_SHAPES)
      this.#known.set(hash, { keys: keys.slice(0, count), fields });
    return fields;
  }

  #keyOf(node: number): number {
    if (isEmpty(this.#instance, node)) return 0;
    const tag = this.#instance.view.getUint8(node + Node.keyTag);
    return tag === Tag.shortString ? this.#instance.word(node + Node.key) : NOT_A_STRING;
  }

  #list(table: number): Field[] {
    const instance = this.#instance;
    const nodes = instance.word(table + Table.nodes);
    const fields = usedNodes(instance, table).map((node) => this.#field(node, node - nodes));
    for (let index = arraySize(instance, table); index > 0; index--) {
      const slot = arraySlot(instance, table, index);
      if (!isEmpty(instance, slot)) fields.push(numberField(index, slot - nodes));
    }
    fields.sort((a, b) => (a.raw < b.raw ? -1 : Number(a.raw > b.raw)));
    const twin = fields.find((field, i) => i > 0 && field.raw === fields[i - 1]?.raw);
    if (twin) throw refusal(`a table with both the keys ${twin.name} and "${twin.name}"`);
    return fields;
  }

  #field(node: number, offset: number): Field {
    const instance = this.#instance;
    const tag = instance.view.getUint8(node + Node.keyTag);
    const number = instance.number(node + Node.key, tag);
    if (number !== undefined) return numberField(number, offset);
    if (typeOf(tag) !== "string") throw refusal(`a table with a ${typeOf(tag)} key`);
    const string = instance.word(node + Node.key);
    const start = string + Text.data;
    const raw = instance.bytes.toString("latin1", start, start + instance.stringSize(string, tag));
    if (!/[\x80-\xff]/.test(raw)) return { name: raw, raw, offset };
    const bytes = instance.stringBytes(string, tag);
    if (!isUtf8(bytes)) throw refusal("a table with a key that is not valid UTF-8");
    return { name: bytes.toString(), raw, offset };
  }
}

function numberField(key: number, offset: number): Field {
  const name = formatNumber(key);
  return { name, raw: name, offset };
}

function startsWith(keys: readonly number[], prefix: readonly number[]): boolean {
  for (let i = 0; i < prefix.length; i++) if (keys[i] !== prefix[i]) return false;
  return true;
}

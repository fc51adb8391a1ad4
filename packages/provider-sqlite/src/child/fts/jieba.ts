import { createRequire } from "node:module";
import type * as JiebaWasm from "jieba-wasm";

export type CustomWords = readonly (readonly [word: string, weight: number])[];

export interface Span {
  readonly text: string;
  readonly start: number;
}

export interface Word extends Span {
  /** The dictionary's shorter words inside this one. */
  readonly parts: readonly Span[];
}

/** An instance takes tens of megabytes, and a word cannot be taken out of it again. */
const MAX_INSTANCES = 3;
let instances: Jieba[] = [];

/** A cutter with the default dictionary and exactly these words. */
export function jiebaWith(words: CustomWords): Jieba {
  const jieba =
    instances.find((instance) => instance.canBecome(words) && instance.size === words.length) ??
    instances.find((instance) => instance.canBecome(words)) ??
    new Jieba();
  jieba.add(words);
  instances = [jieba, ...instances.filter((other) => other !== jieba)].slice(0, MAX_INSTANCES);
  return jieba;
}

export class Jieba {
  readonly #wasm = loadInstance();
  readonly #words = new Map<string, number>();

  get size(): number {
    return this.#words.size;
  }

  canBecome(words: CustomWords): boolean {
    return words.filter(([word, weight]) => this.#words.get(word) === weight).length === this.size;
  }

  add(words: CustomWords): void {
    for (const [word, weight] of words) {
      if (!this.#words.has(word)) this.#wasm.add_word(word, weight);
      this.#words.set(word, weight);
    }
  }

  /** Leaves out white space. */
  cut(text: string): Word[] {
    // Search mode gives each word after its parts, which are shorter than it.
    const withParts = this.#wasm.cut_for_search(text, true).values();
    const words: Word[] = [];
    let start = 0;
    for (const word of this.#wasm.cut(text, true)) {
      const parts: Span[] = [];
      for (let part = withParts.next().value; part && part !== word; ) {
        const previous = parts.findLast(({ text }) => text === part);
        const from = previous ? previous.start - start + 1 : 0;
        parts.push({ text: part, start: start + word.indexOf(part, from) });
        part = withParts.next().value;
      }
      if (word.trim() !== "") words.push({ text: word, start, parts });
      start += word.length;
    }
    return words;
  }
}

/** The package has one dictionary for each time that it is loaded. */
function loadInstance(): typeof JiebaWasm {
  const require = createRequire(import.meta.url);
  const instance = require("jieba-wasm");
  delete require.cache[require.resolve("jieba-wasm")];
  return instance;
}

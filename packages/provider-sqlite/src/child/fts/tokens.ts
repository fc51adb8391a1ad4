import type { TokenizerMode } from "@luaskills-ts/core/sqlite";
import type { Connection } from "../connection.js";
import { jiebaFor } from "./dictionary.js";
import type { Span } from "./jieba.js";
import { quote } from "./schema.js";

const PUNCTUATION = /[!-/:-@[-`{-~]/g;
const TO_FULL_WIDTH = 0xfee0;

export function tokenize(
  connection: Connection,
  text: string,
  mode: TokenizerMode,
  searchMode: boolean,
) {
  const normalized = splitAtSpace(text).join(" ");
  let tokens: string[];
  if (mode === "jieba") {
    const words = jiebaFor(connection).cut(normalized);
    tokens = words.flatMap((word) => (searchMode ? [...word.parts, word] : word)).map(textOf);
  } else {
    tokens = splitAtSpace(normalized.replace(PUNCTUATION, " "));
    if (tokens.length === 0) tokens = [normalized];
  }
  return {
    tokenizer_mode: mode,
    normalized_text: normalized,
    tokens,
    fts_query: tokens.map(quote).join(searchMode ? " OR " : " "),
  };
}

/** A word as the word table holds it: lower case, and with nothing that SQLite would cut at. */
export function termOf({ text }: Pick<Span, "text">): string {
  return text
    .toLowerCase()
    .replace(PUNCTUATION, (mark) => String.fromCharCode(mark.charCodeAt(0) + TO_FULL_WIDTH));
}

function textOf({ text }: Span): string {
  return text;
}

function splitAtSpace(text: string): string[] {
  return text.split(/\p{White_Space}+/u).filter(Boolean);
}

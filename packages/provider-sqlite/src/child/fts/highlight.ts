import type { Span, Word } from "./jieba.js";
import { termOf } from "./tokens.js";

// The word table holds no text, so FTS5's highlight() and snippet() cannot serve it.

export const SNIPPET_WORDS = 12;

/** `text` from `start` to `end`, with the matching words and parts of words marked. */
export function highlight(
  text: string,
  words: readonly Word[],
  terms: ReadonlySet<string>,
  { start = 0, end = text.length } = {},
): string {
  let marked = "";
  let position = start;
  for (const word of words) {
    for (const [from, to] of markedRanges(word, terms)) {
      marked += `${text.slice(position, from)}<mark>${text.slice(from, to)}</mark>`;
      position = to;
    }
  }
  return marked + text.slice(position, end);
}

/** The run of words with the most different matches, which are in its middle. */
export function snippet(text: string, words: readonly Word[], terms: ReadonlySet<string>): string {
  const found = words.map((word) => matches(word, terms).map(termOf));
  let best = { score: 0, first: 0 };
  for (const [index, own] of found.entries()) {
    if (own.length === 0) continue;
    const window = found.slice(index, index + SNIPPET_WORDS);
    const all = window.flat();
    const score = new Set(all).size * 1000 + all.length;
    const slack = SNIPPET_WORDS - 1 - window.findLastIndex((matched) => matched.length > 0);
    if (score > best.score) best = { score, first: index - Math.floor(slack / 2) };
  }
  const first = Math.max(0, Math.min(best.first, words.length - SNIPPET_WORDS));
  const shown = words.slice(first, first + SNIPPET_WORDS);
  const last = first + SNIPPET_WORDS < words.length ? shown.at(-1) : undefined;
  const start = first > 0 ? shown[0]?.start : undefined;
  const body = highlight(text, shown, terms, { start, end: last && endOf(last) });
  return `${first > 0 ? "..." : ""}${body}${last ? "..." : ""}`;
}

function matches(word: Word, terms: ReadonlySet<string>): Span[] {
  return [word, ...word.parts].filter((span) => terms.has(termOf(span)));
}

/** In order, with those that overlap joined. */
function markedRanges(word: Word, terms: ReadonlySet<string>): [number, number][] {
  const ranges: [number, number][] = [];
  for (const span of matches(word, terms).sort((a, b) => a.start - b.start)) {
    const previous = ranges.at(-1);
    if (previous && span.start < previous[1]) previous[1] = Math.max(previous[1], endOf(span));
    else ranges.push([span.start, endOf(span)]);
  }
  return ranges;
}

function endOf({ start, text }: Span): number {
  return start + text.length;
}

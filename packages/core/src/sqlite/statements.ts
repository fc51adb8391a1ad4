export interface SqlToken {
  /** As written, quotes included. */
  readonly text: string;
  readonly start: number;
  /** The position that a placeholder binds to, from 1. */
  readonly slot?: number;
}

export interface SqlStatement {
  readonly text: string;
  /** Without blanks, comments and the closing `;`. Offsets count from the start of the script. */
  readonly tokens: readonly SqlToken[];
  /** The statement's first word after any EXPLAIN, in upper case. */
  readonly verb: string;
  /** For each position, the name of its placeholder. A bare `?` or a gap has none. */
  readonly slots: readonly (string | undefined)[];
  /** Its non-empty `;`-separated pieces: more than one only for a trigger. */
  readonly pieces: number;
}

// SQLite's own limit. A higher number is an error there, and must not size an array here.
const MAX_SLOT = 32_766;
const TOKEN = /[ \t-\r\ufeff]+|--[^\n]*|\/\*|\?\d*|[:@#]?[\w$\u0080-\uffff]+|./sy;
const BLANK = /^(?:[ \t-\r\ufeff]|--|\/\*)/;
const PLACEHOLDER = /^(?:\?|[:@#$].)/s;
const CLOSERS: Readonly<Record<string, string>> = { "'": "'", '"': '"', "`": "`", "[": "]" };

/** Cuts a script where SQLite does. */
export function* splitStatements(sql: string): Generator<SqlStatement> {
  let tokens: SqlToken[] = [];
  for (let start = 0, end = 0; start < sql.length; start = end) {
    end = tokenEnd(sql, start);
    const text = sql.slice(start, end);
    if (BLANK.test(text)) continue;
    if (text !== ";" || insideTrigger(tokens)) {
      tokens.push({ text, start });
    } else if (tokens.length > 0) {
      yield toStatement(sql, tokens);
      tokens = [];
    }
  }
  if (tokens.length > 0) yield toStatement(sql, tokens);
}

function tokenEnd(sql: string, start: number): number {
  const after = (closer: string, from: number) => {
    const found = sql.indexOf(closer, from);
    return found < 0 ? sql.length : found + closer.length;
  };
  const closer = CLOSERS[sql.charAt(start)];
  if (closer) {
    let end = after(closer, start + 1);
    while (closer !== "]" && sql[end] === closer) end = after(closer, end + 1);
    return end;
  }
  if (sql.startsWith("/*", start)) return after("*/", start + 2);
  TOKEN.lastIndex = start;
  TOKEN.test(sql);
  return TOKEN.lastIndex;
}

function opening(tokens: readonly SqlToken[]): string {
  const words = tokens.slice(0, 6).map(({ text }) => text.slice(0, 16).toUpperCase());
  return `${words.join(" ")} `.replace(/^EXPLAIN (QUERY PLAN )?/, "");
}

function insideTrigger(tokens: readonly SqlToken[]): boolean {
  const ended = tokens.at(-2)?.text === ";" && tokens.at(-1)?.text.toUpperCase() === "END";
  return !ended && /^CREATE (TEMP |TEMPORARY )?TRIGGER /.test(opening(tokens));
}

function toStatement(sql: string, plain: readonly SqlToken[]): SqlStatement {
  const slots: (string | undefined)[] = [];
  const named = new Map<string, number>();
  const tokens = plain.map((token) => {
    const { text } = token;
    if (!PLACEHOLDER.test(text)) return token;
    const numbered = /^\?\d/.test(text) && Math.min(Number(text.slice(1)) || 1, MAX_SLOT);
    const slot = numbered || (named.get(text) ?? slots.length + 1);
    while (slots.length < slot) slots.push(undefined);
    if (text !== "?") {
      named.set(text, slot);
      slots[slot - 1] ??= text;
    }
    return { ...token, slot };
  });
  const last = tokens.at(-1);
  return {
    text: sql.slice(tokens[0]?.start, last && last.start + last.text.length),
    tokens,
    verb: opening(tokens).split(" ", 1).join(),
    slots,
    pieces: 1 + tokens.filter(({ text }) => text === ";").length,
  };
}

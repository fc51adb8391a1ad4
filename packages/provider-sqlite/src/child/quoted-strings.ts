import { messageOf } from "@luaskills-ts/core";
import { splitStatements } from "@luaskills-ts/core/sqlite";

const UNKNOWN_COLUMN = /^no such column: "(.*)" - should this be a string literal/s;

/**
 * Most builds of SQLite read "text" as a string where it names no column, and skills rely on it.
 * This build refuses, so each such string is given single quotes.
 */
export function compileWithQuotedStrings<T>(sql: string, compile: (sql: string) => T): T {
  for (let text = sql; ; ) {
    try {
      return compile(text);
    } catch (error) {
      const name = unknownColumn(error);
      const next = name === undefined ? text : requote(text, name, compile);
      if (next === text) throw error;
      text = next;
    }
  }
}

function unknownColumn(error: unknown): string | undefined {
  return UNKNOWN_COLUMN.exec(messageOf(error))?.[1];
}

function requote(sql: string, name: string, compile: (sql: string) => unknown): string {
  const [double, single] = [`"${name.replaceAll('"', '""')}"`, `'${name.replaceAll("'", "''")}'`];
  const tokens = [...splitStatements(sql)].flatMap((statement) => statement.tokens);
  const starts = tokens.filter(({ text }) => text === double).map(({ start }) => start);
  const strings = new Set(starts);
  const rewrite = () =>
    starts.reduceRight(
      (text, start) =>
        strings.has(start)
          ? text.slice(0, start) + single + text.slice(start + double.length)
          : text,
      sql,
    );
  // The same word may be a column in one part of the statement and a string in another.
  for (const start of starts.length > 1 ? starts : []) {
    strings.delete(start);
    if (isUnknown(name, () => compile(rewrite()))) strings.add(start);
  }
  return rewrite();
}

function isUnknown(name: string, compile: () => unknown): boolean {
  try {
    compile();
    return false;
  } catch (error) {
    return unknownColumn(error) === name;
  }
}

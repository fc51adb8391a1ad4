import { type SqlStatement, splitStatements } from "@luaskills-ts/core/sqlite";
import { Lru } from "./lru.js";

/** What is kept of a statement: its tokens would take far more memory than its text. */
export type Statement = Omit<SqlStatement, "tokens">;

export interface Script {
  readonly statements: readonly Statement[];
  /** Whether it could leave state on its connection, or see any that earlier calls left. */
  readonly needsOwnConnection: boolean;
  /** Whether it can work only while no other connection has the file open. */
  readonly needsFileAlone: boolean;
}

export const MAX_CACHED_SQL = 16 * 1024;

const READING_PRAGMA =
  /^PRAGMA\s+(?:main\.)?(?:table_x?info|index_(?:list|x?info)|foreign_key_list|user_version)\b(?!\s*["'`[./-])/i;
const TOUCHES_CONNECTION =
  /^["'`[]?(?:temp|temporary|sqlite_temp_\w+|total_changes|fts3_tokenizer|pragma_\w+_list)["'`\]]?$/i;

const scripts = new Lru<string, Script>(512);

export function readScript(sql: string): Script {
  return sql.length > MAX_CACHED_SQL ? analyse(sql) : scripts.obtain(sql, () => analyse(sql));
}

function analyse(sql: string): Script {
  const statements: Statement[] = [];
  let needsOwnConnection = false;
  let needsFileAlone = false;
  for (const { tokens, ...statement } of splitStatements(sql)) {
    const { verb, text } = statement;
    statements.push(statement);
    needsFileAlone ||= verb === "PRAGMA" && /(journal|locking)_mode\s*[=(](?!\s*wal)/i.test(text);
    needsOwnConnection ||=
      verb === "ATTACH" ||
      (verb === "PRAGMA" && !READING_PRAGMA.test(text)) ||
      tokens.some((token) => TOUCHES_CONNECTION.test(token.text));
  }
  return { statements, needsOwnConnection, needsFileAlone };
}

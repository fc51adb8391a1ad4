import type { JsonObject, ValueObject } from "../json.js";
import { isLargeInteger } from "./request.js";

export interface ExecuteOutcome {
  readonly message: string;
  readonly rowsChanged: number;
  /** Decimal digits, as it may pass 2^53. */
  readonly lastInsertRowid: string;
  readonly statementsExecuted: number;
}

/** The result of `execute_script` and `execute_batch`. */
export function executeResult(outcome: ExecuteOutcome): JsonObject {
  const { lastInsertRowid } = outcome;
  return {
    success: true,
    message: outcome.message,
    rows_changed: outcome.rowsChanged,
    last_insert_rowid: Number(lastInsertRowid),
    ...(isLargeInteger(lastInsertRowid) && { last_insert_rowid_text: lastInsertRowid }),
    statements_executed: outcome.statementsExecuted,
  };
}

/** The result of `query_json`. With `exactIntegers`, `rows` has those beyond 2^53 as digits. */
export function queryResult(jsonData: string, exactIntegers: boolean): ValueObject {
  const rows: JsonObject[] = JSON.parse(exactIntegers ? quoteLargeIntegers(jsonData) : jsonData);
  return { success: true, row_count: rows.length, json_data: jsonData, rows };
}

/** A pattern for a whole string would overflow the stack on one with millions of escapes. */
function quoteLargeIntegers(json: string): string {
  const tokens = /\\.|"|-?\d[\d.eE+-]*/g;
  let inString = false;
  let result = "";
  let copied = 0;
  for (let match = tokens.exec(json); match; match = tokens.exec(json)) {
    const [token] = match;
    if (token === '"') inString = !inString;
    else if (!inString && isLargeInteger(token)) {
      result += `${json.slice(copied, match.index)}"${token}"`;
      copied = tokens.lastIndex;
    }
  }
  return result + json.slice(copied);
}

import type { JsonObject, ValueObject } from "../json.js";
import { isLargeInteger, replaceNumbers } from "../json-numbers.js";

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
  const rows: JsonObject[] = JSON.parse(
    exactIntegers ? replaceNumbers(jsonData, quoteIfLarge) : jsonData,
  );
  return { success: true, row_count: rows.length, json_data: jsonData, rows };
}

const quoteIfLarge = (number: string) => (isLargeInteger(number) ? `"${number}"` : number);

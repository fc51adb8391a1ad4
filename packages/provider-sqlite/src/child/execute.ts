import { LuaSkillsError } from "@luaskills-ts/core";
import type { ExecuteOutcome, SqlValue } from "@luaskills-ts/core/sqlite";
import type { Connection, Prepared } from "./connection.js";
import { during, failure } from "./failure.js";
import { withStockTokenizer } from "./fts/convert.js";
import { bareArguments, namedArguments } from "./parameters.js";
import type { Script, Statement } from "./script.js";

export function executeScript(
  connection: Connection,
  script: Script,
  params: readonly SqlValue[],
): ExecuteOutcome {
  if (params.length > 0) {
    const statement = onlyStatement(script, "a script with params");
    withStockTokenizer(connection, statement, () => writeEach(connection, statement, [params]));
    const done = counters(connection);
    const message = `statement executed successfully (rows_changed=${done.rowsChanged})`;
    return { message, ...done, statementsExecuted: 1 };
  }
  let statementsExecuted = 0;
  for (const statement of script.statements) {
    withStockTokenizer(connection, statement, () => runUnbound(connection, statement));
    statementsExecuted += statement.pieces;
  }
  return { message: "script executed successfully", ...counters(connection), statementsExecuted };
}

export function executeBatch(
  connection: Connection,
  script: Script,
  pages: () => Iterable<readonly SqlValue[][]>,
): ExecuteOutcome {
  const statement = onlyStatement(script, "execute_batch");
  const writeAll = () => {
    const done = { rowsChanged: 0, statementsExecuted: 0 };
    for (const items of pages()) {
      done.rowsChanged += writeEach(connection, statement, items);
      done.statementsExecuted += items.length;
    }
    return done;
  };
  const done = withStockTokenizer(connection, statement, () => connection.transaction(writeAll));
  const totals = `statements_executed=${done.statementsExecuted} rows_changed=${done.rowsChanged}`;
  return { message: `batch executed successfully (${totals})`, ...counters(connection), ...done };
}

/** Gives `take` each row. `start` is called before the first, as only then are the columns sure. */
export function forEachRow(
  connection: Connection,
  script: Script,
  params: readonly SqlValue[],
  start: (columns: ReturnType<Prepared["columns"]>) => (row: unknown[]) => void,
): void {
  const statement = onlyStatement(script, "a query");
  withStockTokenizer(connection, statement, () => {
    const prepared = during("prepare", () => connection.prepare(statement.text));
    const bound = during("query", () => namedArguments(statement, params));
    try {
      if (!prepared.reader) return void prepared.run(...bound);
      let take: ((row: unknown[]) => void) | undefined;
      for (const row of prepared.iterate(...bound)) {
        take ??= start(prepared.columns());
        take(row);
      }
    } catch (error) {
      throw failure("row fetch", error);
    }
  });
}

function onlyStatement({ statements }: Script, what: string): Statement {
  const [first, second] = statements;
  if (first && !second) return first;
  throw new LuaSkillsError("invalid_argument", `${what} must be a single SQL statement`);
}

function runUnbound(connection: Connection, statement: Statement): void {
  during("execute_batch", () => {
    const prepared = connection.prepare(statement.bareText);
    const nulls = statement.order.map(() => null);
    if (prepared.reader) for (const _discarded of prepared.iterate(nulls));
    else prepared.run(nulls);
  });
}

/** Returns the number of rows changed. */
function writeEach(
  connection: Connection,
  statement: Statement,
  lists: readonly (readonly SqlValue[])[],
): number {
  const prepared = during("prepare", () => connection.prepare(statement.bareText));
  const { reader } = prepared;
  return during("execute", () => {
    let changes = 0;
    for (const list of lists) {
      const values = bareArguments(statement, list);
      if (!reader) changes += prepared.run(...values).changes;
      else if (prepared.get(values)) throw new Error("the statement returned rows; use query_json");
    }
    return changes;
  });
}

function counters(connection: Connection) {
  const [changes, rowid] = connection.prepare("SELECT changes(), last_insert_rowid()").get() ?? [];
  return { rowsChanged: Number(changes), lastInsertRowid: String(rowid) };
}

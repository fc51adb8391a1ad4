import {
  DATABASE_ACTIONS,
  type DatabaseAction,
  type DatabaseKind,
  isRecord,
  LuaSkillsError,
  type Value,
} from "@luaskills-ts/core";
import type { WorkerState } from "../state.js";
import { type Arguments, type Binding, bind } from "./arguments.js";

function withRows(result: Value): Value {
  if (!isRecord(result) || result.rows || typeof result.json_data !== "string") return result;
  const rows: Value[] = JSON.parse(result.json_data);
  return { ...result, rows, row_count: rows.length };
}

export function databaseNamespace(state: WorkerState, kind: DatabaseKind) {
  const { channel } = state;
  const method = (action: DatabaseAction) => (args: Arguments) => {
    if (!state.current.skill?.databases[kind]) {
      throw new LuaSkillsError("unavailable", `current skill has not enabled ${kind}`);
    }
    const input = action === "list_custom_words" ? {} : args.table(0, "input");
    const { result, decodesRows } = channel.request("database.call", { kind, action, input });
    return (decodesRows ? withRows(result) : result) ?? null;
  };
  return bind(state, kind, {
    status: () => channel.request("database.describe", { kind, full: false }),
    info: () => channel.request("database.describe", { kind, full: true }),
    ...Object.fromEntries<Binding>(
      DATABASE_ACTIONS[kind].map((action) => [action, method(action)]),
    ),
  });
}

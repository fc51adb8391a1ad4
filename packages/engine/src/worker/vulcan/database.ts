import {
  DATABASE_ACTIONS,
  type DatabaseAction,
  type DatabaseKind,
  LuaSkillsError,
} from "@luaskills-ts/core";
import type { WorkerState } from "../state.js";
import { type Arguments, type Binding, bind } from "./arguments.js";

export function databaseNamespace(state: WorkerState, kind: DatabaseKind) {
  const { channel } = state;
  const method = (action: DatabaseAction) => (args: Arguments) => {
    if (!state.current.skill?.databases[kind]) {
      throw new LuaSkillsError("unavailable", `current skill has not enabled ${kind}`);
    }
    const input = action === "list_custom_words" ? {} : args.table(0, "input");
    return channel.request("database.call", { kind, action, input }) ?? null;
  };
  return bind(state, kind, {
    status: () => channel.request("database.describe", { kind, full: false }),
    info: () => channel.request("database.describe", { kind, full: true }),
    ...Object.fromEntries<Binding>(
      DATABASE_ACTIONS[kind].map((action) => [action, method(action)]),
    ),
  });
}

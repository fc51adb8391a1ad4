import type { Value } from "@luaskills-ts/core";
import { stringifyRows } from "@luaskills-ts/core/lancedb";
import { LANCEDB_DEFAULTS, type Rpc } from "@luaskills-ts/provider-controller/protocol";
import { createLanceDbProvider } from "@luaskills-ts/provider-lancedb";
import { required, specified } from "../errors.js";
import { backendStatus } from "../space.js";
import { type Handlers, open, withDefaults } from "./context.js";

export const lanceDbHandlers: Handlers<Extract<Rpc, `${string}LanceDb${string}`>> = {
  async EnableLanceDb(request, { state, session }) {
    const space = state.registry.space(session(), request.space_id);
    const path = space.confine(required("default_db_path", request.default_db_path), process.cwd());
    if (request.db_root.trim()) space.confine(request.db_root.trim(), process.cwd());
    const limits = withDefaults(request, LANCEDB_DEFAULTS);
    const options = {
      maxPayloadBytes: limits.max_upsert_payload,
      maxSearchLimit: limits.max_search_limit,
    };
    const settings = JSON.stringify(options);
    const provider = state.provider(settings, () => createLanceDbProvider(options));
    await state.registry.enable(session(), request, { provider, path, settings });
    return { backend: backendStatus(path) };
  },

  DisableLanceDb: async (request, { state, session }) => ({
    disabled: await state.registry.disable(session(), "lancedb", request),
  }),

  async CreateLanceDbTable(request, context) {
    const { call } = await open("lancedb", request, context);
    for (const { column_type } of request.columns) specified("column_type", column_type);
    return call("create_table", request);
  },

  UpsertLanceDb: async (request, context) =>
    (await open("lancedb", request, context)).call("vector_upsert", request),

  async SearchLanceDb(request, context) {
    const { call } = await open("lancedb", request, context);
    const found = await call<{ data_json?: Value }>("vector_search", request);
    return {
      ...found,
      ...(found.data_json && { data: Buffer.from(stringifyRows(found.data_json)) }),
    };
  },

  DeleteLanceDb: async (request, context) =>
    (await open("lancedb", request, context)).call("delete", request),

  DropLanceDbTable: async (request, context) =>
    (await open("lancedb", request, context)).call("drop_table", request),
};

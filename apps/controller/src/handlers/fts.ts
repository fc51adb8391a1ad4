import type { DatabaseAction, ValueObject } from "@luaskills-ts/core";
import type { Response, Rpc } from "@luaskills-ts/provider-controller/protocol";
import { specified } from "../errors.js";
import type { BindingRef } from "../registry.js";
import { type Context, type Handlers, open } from "./context.js";

export type FtsRpc = Extract<Rpc, `${string}${"Fts" | "CustomWord" | "Text"}${string}`>;

/** These requests and results have the field names that skills use, so they pass through. */
function forward<Result = object>(action: DatabaseAction<"sqlite">, message: string) {
  return async (request: BindingRef & ValueObject, context: Context) => {
    const { call } = await open("sqlite", request, context);
    specified("tokenizer_mode", String(request.tokenizer_mode));
    return { ...(await call<Result>(action, request)), message };
  };
}

const tokenize = forward<Response<"TokenizeSqliteText">>("tokenize_text", "text tokenized");
const search = forward("search_fts", "search completed");

export const ftsHandlers: Handlers<FtsRpc> = {
  TokenizeSqliteText: tokenize,
  ListSqliteCustomWords: forward("list_custom_words", "custom words listed"),
  UpsertSqliteCustomWord: forward("upsert_custom_word", "custom word saved"),
  RemoveSqliteCustomWord: forward("remove_custom_word", "custom word removed"),
  EnsureSqliteFtsIndex: forward("ensure_fts_index", "index is ready"),
  RebuildSqliteFtsIndex: forward("rebuild_fts_index", "index rebuilt"),
  UpsertSqliteFtsDocument: forward("upsert_fts_document", "document saved"),
  DeleteSqliteFtsDocument: forward("delete_fts_document", "document deleted"),

  async SearchSqliteFts(request, context) {
    const found = await search(request, context);
    const query = await tokenize({ ...request, text: request.query, search_mode: true }, context);
    return { ...found, normalized_query: query.normalized_text, fts_query: query.fts_query };
  },
};

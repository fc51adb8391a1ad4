import type { BoundDatabase, DatabaseAction, DatabaseKind, ValueObject } from "@luaskills-ts/core";
import type { Outgoing, Request, Response, Rpc } from "@luaskills-ts/provider-controller/protocol";
import { refuse } from "../errors.js";
import type { BindingRef } from "../registry.js";
import type { Session } from "../session.js";
import type { State } from "../state.js";

export interface Context {
  readonly state: State;
  /** Fires when the client cancels, disconnects or passes its deadline. */
  readonly signal: AbortSignal;
  /** Throws unless the request names a registered session. */
  session(): Session;
}

type Reply<Name extends Rpc> = Outgoing<Response<Name>>;

export type Handlers<Names extends Rpc> = {
  readonly [Name in Names]: (
    request: Request<Name>,
    context: Context,
  ) => Reply<Name> | Promise<Reply<Name>>;
};

export type Call<Kind extends DatabaseKind> = <Result = object>(
  action: DatabaseAction<Kind>,
  input: ValueObject,
) => Promise<Result>;

/** The caller's database, and a way to call it that keeps its SQL inside the space root. */
export async function open<Kind extends DatabaseKind>(
  kind: Kind,
  ref: BindingRef,
  { state, session, signal }: Context,
): Promise<{ database: BoundDatabase; call: Call<Kind> }> {
  const space = state.registry.space(session(), ref.space_id);
  const binding = space.find(session(), kind, ref.binding_id);
  if (!binding)
    refuse(`${kind} binding \`${ref.binding_id}\` is not enabled in space \`${space.id}\``);
  const database = await binding.database;
  const guard = { path: (_: string, path: string) => space.confine(path) };
  const call = (action: DatabaseAction<Kind>, input: ValueObject) =>
    database.call(action, input, { signal, guard });
  return { database, call: call as Call<Kind> };
}

/** Replaces each zero or blank field that has a default. */
export function withDefaults<Fields extends object>(
  request: Fields,
  defaults: Partial<Fields>,
): Fields {
  const filled = { ...request };
  for (const name of Object.keys(defaults) as (keyof Fields)[]) {
    const given = request[name];
    const value = typeof given === "string" ? given.trim().toUpperCase() : given;
    filled[name] = (value || defaults[name]) as Fields[keyof Fields];
  }
  return filled;
}

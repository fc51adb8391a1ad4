import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { status } from "@grpc/grpc-js";
import { expect, test } from "vitest";
import { newRoot, rawClient, start, stopClock, until } from "./helpers.js";

const refusal = (text) => ({
  code: status.INVALID_ARGUMENT,
  details: expect.stringContaining(text),
});

async function setUp(settings = {}) {
  const root = newRoot();
  const controller = await start(settings);
  const send = rawClient(controller);
  const space = { space_label: "USER", space_kind: "user", space_root: root };
  const register = async (lease_ttl_secs = 0) => {
    const names = { client_name: "a", host_kind: "b", process_name: "c" };
    const { client } = await send("RegisterClient", { ...names, lease_ttl_secs });
    const id = client.client_session_id;
    const own = (name, request = {}) =>
      send(name, { client_session_id: id, space_id: "s", binding_id: "b", ...request });
    return Object.assign(own, { id, client });
  };
  const enabled = async (binding_id = "b") => {
    const own = await register();
    await own("AttachSpace", space);
    await own("EnableSqlite", { binding_id, db_path: join(root, "a.sqlite3") });
    return own;
  };
  return { root, controller, send, space, register, enabled };
}

test("a session is registered, renewed, listed alone and removed", async () => {
  const { send, register } = await setUp();
  const [own] = await Promise.all([register(), register()]);
  const lease = ({ expires_at_unix_ms, last_seen_unix_ms }) =>
    expires_at_unix_ms - last_seen_unix_ms;
  expect(lease(own.client)).toBe(120_000);
  await own("RenewClientLease", { lease_ttl_secs: 70 });
  expect(lease((await own("RenewClientLease")).client)).toBe(70_000);
  expect((await own("ListClients")).clients).toMatchObject([{ client_session_id: own.id }]);
  expect(await own("UnregisterClient")).toEqual({ removed: true });
  expect(await own("UnregisterClient")).toEqual({ removed: false });
  await expect(own("ListSpaces")).rejects.toMatchObject(
    refusal(`client \`${own.id}\` is not registered`),
  );
  await expect(send("RegisterClient")).rejects.toMatchObject(refusal("client_name"));
  expect((await send("GetStatus")).status).toMatchObject({
    process_mode: "managed",
    active_clients: 1,
    inflight_requests: 1,
    shutdown_candidate: false,
  });
});

test("a space is shared, hides its paths in lists and vanishes with its last client", async () => {
  const { send, space, enabled } = await setUp();
  const [first, second] = [await enabled(), await enabled("other")];
  expect((await first("AttachSpace", space)).space).toMatchObject({
    attached_clients: 2,
    sqlite: { enabled: true, target: "<multiple sqlite bindings: 2>" },
    lancedb: undefined,
  });
  expect((await first("ListSpaces")).spaces).toMatchObject([
    { space_root: "", sqlite: { target: "" } },
  ]);
  await expect(first("AttachSpace", { ...space, space_kind: "root" })).rejects.toMatchObject(
    refusal("another label"),
  );
  await expect(first("DetachSpace")).rejects.toMatchObject(refusal("still has bindings"));
  expect(await first("DisableSqlite")).toEqual({ disabled: true });
  expect(await first("DisableSqlite")).toEqual({ disabled: false });
  expect(await first("DetachSpace")).toMatchObject({ detached: true });
  await second("UnregisterClient");
  expect(await first("DetachSpace")).toMatchObject({ detached: false });
  expect((await send("GetStatus")).status.attached_spaces).toBe(0);
});

test("bindings and streams serve only their owner, who is not named", async () => {
  const { root, enabled } = await setUp();
  const [owner, other] = [await enabled(), await enabled("other")];
  const sql = "SELECT 1";
  const error = await other("QuerySqliteJson", { sql }).catch((it) => it);
  expect(error).toMatchObject(refusal("belongs to another client"));
  expect(error.details).not.toContain(owner.id);
  const { stream_id } = await owner("QuerySqliteStream", { sql });
  await expect(other("QuerySqliteStreamChunk", { stream_id })).rejects.toMatchObject(
    refusal("not found"),
  );
  expect(await owner("QuerySqliteStreamWaitMetrics", { stream_id })).toMatchObject({
    row_count: 1,
  });
  const differing = { binding_id: "third", db_path: join(root, "a.sqlite3"), read_only: true };
  await expect(other("EnableSqlite", differing)).rejects.toMatchObject(
    refusal("different options"),
  );
});

test("a stream that goes unused for five minutes is forgotten", async () => {
  const pass = stopClock();
  const own = await (await setUp()).enabled();
  await own("RenewClientLease", { lease_ttl_secs: 1000 });
  const abandoned = await own("QuerySqliteStream", { sql: "SELECT 1" });
  pass(301);
  await own("QuerySqliteStream", { sql: "SELECT 1" });
  await expect(own("QuerySqliteStreamClose", abandoned)).rejects.toMatchObject(
    refusal("not found"),
  );
});

test("bad requests are the caller's fault, and bad SQL is the engine's", async () => {
  const own = await (await setUp()).enabled();
  await expect(own("QuerySqliteJson", { sql: "SELECT ?", params: [{}] })).rejects.toMatchObject(
    refusal("no kind"),
  );
  await expect(own("TokenizeSqliteText", { text: "a" })).rejects.toMatchObject(
    refusal("tokenizer_mode"),
  );
  await expect(
    own("QuerySqliteJson", { sql: `SELECT ${"长".repeat(9000)}` }),
  ).rejects.toMatchObject({
    code: status.INTERNAL,
    details: expect.stringContaining("no such column: 长长"),
  });
});

test("no path leaves the space root", async () => {
  const { root, enabled } = await setUp();
  const [own, outside] = [await enabled(), newRoot()];
  symlinkSync(outside, join(root, "link"));
  for (const path of [join(outside, "x"), `${root}/../x`, join(root, "link", "x")]) {
    for (const [name, request] of [
      ["EnableSqlite", { db_path: path }],
      ["EnableLanceDb", { default_db_path: path }],
      ["ExecuteSqliteScript", { sql: `VACUUM INTO '${path}'` }],
      ["QuerySqliteJson", { sql: "ATTACH ? AS x", params: [{ string_value: path }] }],
    ]) {
      await expect(own(name, request)).rejects.toMatchObject(refusal("outside the space root"));
    }
  }
  await own("ExecuteSqliteScript", { sql: "VACUUM INTO 'copy.db'" });
  expect(readdirSync(root)).toContain("copy.db");
  expect(readdirSync(outside)).toEqual([]);
});

test("a lease runs out though it is watched, and a managed controller then stops", async () => {
  const pass = stopClock();
  const { controller, register } = await setUp();
  const own = await register();
  pass(100);
  await own("ListClients");
  pass(21);
  await until(() => expect(own("ListClients")).rejects.toThrow("is not registered"));
  pass(780);
  await controller.stopped;
});

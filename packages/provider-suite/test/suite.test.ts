import { lanceDbChecks, sqliteChecks } from "@luaskills-ts/provider-suite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { MODES, newFolder } from "./modes.js";

for (const [mode, create] of Object.entries(MODES)) {
  for (const [kind, checks] of Object.entries({ sqlite: sqliteChecks, lancedb: lanceDbChecks })) {
    describe(`${kind}, ${mode}`, () => {
      const provider = create(kind);
      // An open binding saves each check the start of a process.
      let anchor: Awaited<ReturnType<typeof provider.bind>>;
      beforeAll(async () => {
        const spaceRoot = newFolder();
        const names = { spaceLabel: "ROOT", bindingTag: "ROOT-anchor", databaseKind: kind };
        anchor = await provider.bind({
          ...names,
          spaceRoot,
          defaultDatabasePath: `${spaceRoot}/a`,
        });
        const scope = { signal: new AbortController().signal };
        if (kind === "sqlite") await anchor.call("query_json", { sql: "SELECT 1" }, scope);
      });
      afterAll(() => anchor.close());
      for (const check of checks) test(check.name, () => check.run(provider, newFolder()));
    });
  }
}

test("a provider that only claims success passes no check", async () => {
  const bound = { call: async () => ({ success: true }), close: async () => {} };
  for (const check of [...sqliteChecks, ...lanceDbChecks]) {
    const run = check.run({ kind: "sqlite", bind: async () => bound }, "unused");
    await expect(run, check.name).rejects.toThrow();
  }
});

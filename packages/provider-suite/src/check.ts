import assert from "node:assert/strict";
import type {
  BoundDatabase,
  DatabaseAction,
  DatabaseBinding,
  DatabaseCallScope,
  DatabaseKind,
  DatabaseProvider,
  ValueObject,
} from "@luaskills-ts/core";

export interface ProviderCheck<Kind extends DatabaseKind> {
  readonly name: string;
  /** Rejects if the provider fails the check. `folder` is an empty one, for this run alone. */
  run(provider: DatabaseProvider<Kind>, folder: string): Promise<void>;
}

/** One skill's database. */
export interface Skill<Kind extends DatabaseKind> {
  call(
    action: DatabaseAction<Kind>,
    input?: ValueObject,
    scope?: Partial<DatabaseCallScope>,
  ): Promise<ValueObject>;
  close(): Promise<void>;
  /** Binds another skill, or the same one again. */
  open(skillId: string): Promise<Skill<Kind>>;
}

/** Gives each body a bound skill called `first`, and closes whatever it opened. */
export function defineChecks<Kind extends DatabaseKind>(
  bodies: Record<string, (skill: Skill<Kind>) => Promise<void>>,
): ProviderCheck<Kind>[] {
  return Object.entries(bodies).map(([name, body]) => ({
    name,
    async run(provider, folder) {
      const bindings = new Set<BoundDatabase<Kind>>();
      async function open(skillId: string): Promise<Skill<Kind>> {
        const bound = await provider.bind(bindingOf(provider.kind, folder, skillId), () => {});
        bindings.add(bound);
        return {
          call: async (action, input = {}, { signal = new AbortController().signal, guard } = {}) =>
            (await bound.call(action, input, { signal, guard })) as ValueObject,
          close: async () => void (bindings.delete(bound) && (await bound.close())),
          open,
        };
      }
      try {
        await body(await open("first"));
      } finally {
        for (const bound of bindings) await bound.close();
      }
    },
  }));
}

/** Asserts these fields, and allows others: some modes add a few. */
export function assertFields(actual: unknown, expected: Record<string, unknown>): void {
  const fields = Object.keys(expected).map((key) => [key, (actual as ValueObject)[key]]);
  assert.deepEqual(Object.fromEntries(fields), expected);
}

function bindingOf(kind: DatabaseKind, folder: string, skillId: string): DatabaseBinding {
  const directory = `${folder}/${kind}/${skillId}`;
  return {
    spaceLabel: "ROOT",
    skillId,
    bindingTag: `ROOT-${skillId}`,
    rootName: "ROOT",
    spaceRoot: folder,
    skillDir: `${folder}/skills/${skillId}`,
    skillDirName: skillId,
    databaseKind: kind,
    defaultDatabasePath: kind === "sqlite" ? `${directory}/${skillId}.sqlite3` : directory,
  };
}

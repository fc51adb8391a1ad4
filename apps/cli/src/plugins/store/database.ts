import { join } from "node:path";
import {
  type BoundDatabase,
  type DatabaseAction,
  type Logger,
  RootLayout,
  type SkillRoot,
  type ValueObject,
} from "@luaskills-ts/core";
import { PLUGIN_CONFIG_ID } from "../index.js";

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS triples (
    subject TEXT NOT NULL COLLATE NOCASE, relation TEXT NOT NULL, object TEXT NOT NULL COLLATE NOCASE,
    confidence REAL, subject_words TEXT NOT NULL, object_words TEXT NOT NULL,
    UNIQUE (subject, relation, object)
  );
  CREATE INDEX IF NOT EXISTS triples_by_object ON triples (object);
  CREATE TABLE IF NOT EXISTS entities (name TEXT PRIMARY KEY COLLATE NOCASE, words TEXT NOT NULL);
  CREATE TRIGGER IF NOT EXISTS triples_name_entities AFTER INSERT ON triples BEGIN
    INSERT INTO entities VALUES (new.subject, new.subject_words), (new.object, new.object_words)
      ON CONFLICT DO NOTHING;
  END;
  CREATE TABLE IF NOT EXISTS people (name TEXT PRIMARY KEY COLLATE NOCASE, traits TEXT NOT NULL);`;

type Parameter = string | number | null;

/** The one SQLite file behind the plugins' services. It is opened when a plugin first needs it. */
export class Database {
  readonly #roots: () => readonly SkillRoot[];
  readonly #log: Logger;
  #bound: Promise<BoundDatabase<"sqlite">> | undefined;
  #ready = false;

  /** The file goes with the databases of the first root, ROOT. */
  constructor(roots: () => readonly SkillRoot[], log: Logger) {
    this.#roots = roots;
    this.#log = log;
  }

  async call<Result>(action: DatabaseAction<"sqlite">, input: ValueObject, signal: AbortSignal) {
    this.#bound ??= this.#bind();
    const database = await this.#bound;
    if (!this.#ready) await database.call("execute_script", { sql: SCHEMA }, { signal });
    this.#ready = true;
    return (await database.call(action, input, { signal })) as Result;
  }

  async query<Row>(sql: string, params: Parameter[], signal: AbortSignal): Promise<Row[]> {
    return (await this.call<{ rows: Row[] }>("query_json", { sql, params }, signal)).rows;
  }

  async close(): Promise<void> {
    await (await this.#bound?.catch(() => undefined))?.close();
  }

  async #bind(): Promise<BoundDatabase<"sqlite">> {
    const { createSqliteProvider } = await import("@luaskills-ts/provider-sqlite");
    const { root, baseDir, databaseDir } = new RootLayout(this.#roots()[0] as SkillRoot);
    const binding = {
      spaceLabel: root.name,
      skillId: PLUGIN_CONFIG_ID,
      bindingTag: PLUGIN_CONFIG_ID,
      rootName: root.name,
      spaceRoot: baseDir,
      skillDir: baseDir,
      skillDirName: PLUGIN_CONFIG_ID,
      databaseKind: "sqlite",
      defaultDatabasePath: join(databaseDir, "plugins", "plugins.sqlite3"),
    } as const;
    return createSqliteProvider().bind(binding, this.#log);
  }
}

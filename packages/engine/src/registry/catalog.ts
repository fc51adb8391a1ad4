import { join } from "node:path";
import {
  checkRootChain,
  compareBytes,
  type DeclaredSkill,
  discoverSkills,
  type LoadReport,
  LuaSkillsError,
  RootLayout,
  reportedSkillDir,
  type SkillRoot,
  type SkippedSkill,
  toErrorData,
} from "@luaskills-ts/core";
import type { LoadOptions } from "../api.js";
import { disposedError } from "../calls/traffic.js";
import type { Settings } from "../settings.js";
import { Confinement } from "./confinement.js";
import { openSkill } from "./open-skill.js";
import { checkPackagedRuntime } from "./packaged-runtime.js";
import { Registry } from "./registry.js";
import { Skill } from "./skill.js";

/** What a load needs from the side that runs Lua. */
export interface SkillChecker {
  /** Called before the first check of a load. */
  beginLoad(): void;
  /** Runs the top level of each entry file. */
  check(skill: Skill, options: LoadOptions): Promise<unknown>;
}

/** What is loaded. Loads take turns, and each replaces the state in one step. */
export class Catalog {
  registry: Registry;
  report: LoadReport = { loaded: [], skipped: [] };
  roots: readonly SkillRoot[] = [];
  configFile: string | undefined;
  readonly #settings: Settings;
  readonly #retiring = new Set<Skill>();
  #turn: Promise<unknown> = Promise.resolve();
  #nextKey = 1;
  #closed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.configFile = settings.path(settings.options.configFile);
    this.registry = this.#index([]);
  }

  layout(root: SkillRoot): RootLayout {
    return new RootLayout(root, this.#settings.options.directoryNames, this.#settings.cwd);
  }

  /** Without `roots`, it takes those that are loaded when its turn comes. */
  load(
    roots: readonly SkillRoot[] | undefined,
    checker: SkillChecker,
    options: LoadOptions,
  ): Promise<LoadReport> {
    const chain = roots?.map(({ name, skillsDir }) => ({ name, skillsDir }));
    const result = this.#turn.then(() => this.#load(chain ?? this.roots, checker, options));
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Picks up a change in the extensions' tools. */
  refreshTools(): void {
    if (!this.#closed) this.#publish(this.#index([...this.registry.skills.values()]), true);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#turn;
    const skills = [...this.registry.skills.values()];
    this.registry = new Registry([], []);
    await this.#retire(skills);
  }

  async #load(
    roots: readonly SkillRoot[],
    checker: SkillChecker,
    options: LoadOptions,
  ): Promise<LoadReport> {
    this.#throwIfCancelled(options);
    checkRootChain(roots);
    const layouts = roots.map((root) => this.layout(root));
    const configFile =
      this.#settings.path(this.#settings.options.configFile) ?? sharedConfigFile(layouts);
    for (const { baseDir } of layouts) {
      checkPackagedRuntime(this.#settings.worker.resourcesDir ?? join(baseDir, "resources"));
    }
    checker.beginLoad();
    await this.#settings.options.installer?.recover(layouts);

    const found = discoverSkills(layouts);
    const wanted = options.only ?? (() => true);
    const confinement = new Confinement(this.#settings, layouts, found.declared, configFile);
    const skills = new Set<Skill>();
    const skipped = found.skipped.filter(({ skillId }) => wanted(skillId));
    try {
      // The next manifest is read while a worker checks the last skill's Lua.
      let checking: Promise<void> = Promise.resolve();
      for (const declared of found.declared.filter(({ id }) => wanted(id))) {
        const fail = (error: unknown) =>
          skipped.push(this.#failure(declared, error, options, skills));
        const opened = await openSkill(
          declared,
          this.#nextKey++,
          this.#settings,
          confinement,
        ).catch(fail);
        if (opened instanceof Skill) skills.add(opened);
        else if (typeof opened === "object") skipped.push({ ...placeOf(declared), ...opened });
        await checking;
        this.#throwIfCancelled(options);
        if (!(opened instanceof Skill)) continue;
        checking = checker.check(opened, options).then(
          () => {},
          (error: unknown) => {
            skills.delete(opened);
            void this.#retire([opened]);
            fail(error);
          },
        );
      }
      await checking;
      this.#throwIfCancelled(options);
    } catch (error) {
      await this.#retire([...skills]);
      throw error;
    }
    return this.#commit(roots, configFile, [...skills], skipped);
  }

  #failure(
    declared: DeclaredSkill,
    error: unknown,
    options: LoadOptions,
    skills: Set<Skill>,
  ): SkippedSkill {
    const { code, message } = toErrorData(error, "unavailable");
    const reason = code === "refused_by_policy" ? "refused" : "broken";
    const previous = this.registry.skills.get(declared.id);
    const keep =
      options.keepLastGood && reason === "broken" && previous?.definition.dir === declared.dir;
    if (keep) {
      previous.retain();
      skills.add(previous);
    }
    return {
      ...placeOf(declared),
      reason,
      code,
      message: `Skill '${declared.id}' ${keep ? "keeps its last good version" : "was skipped"}: ${message}`,
      ...(keep && { keptPrevious: true }),
    };
  }

  async #commit(
    roots: readonly SkillRoot[],
    configFile: string,
    skills: Skill[],
    skipped: SkippedSkill[],
  ): Promise<LoadReport> {
    skills.sort((a, b) => compareBytes(a.id, b.id));
    skipped.sort((a, b) => compareBytes(a.skillId, b.skillId));
    const report = { loaded: skills.map((skill) => skill.summary), skipped };
    const replaced = [...this.registry.skills.values()];
    const isReload = this.roots.length > 0;
    this.roots = roots;
    this.configFile = configFile;
    this.report = report;
    for (const { reason, message } of skipped) {
      this.#settings.log(reason === "broken" ? "error" : "info", message);
    }
    this.#publish(this.#index(skills), isReload);
    await this.#retire(replaced);
    return report;
  }

  #index(skills: readonly Skill[]): Registry {
    const { extensions = [], reservedEntryNames } = this.#settings.options;
    return new Registry(
      skills,
      extensions.flatMap((extension) => extension.tools()),
      reservedEntryNames,
    );
  }

  #publish(registry: Registry, announce: boolean): void {
    const changes = announce ? registry.changesSince(this.registry) : undefined;
    this.registry = registry;
    if (changes) this.#settings.emit(changes);
  }

  /** Lets the skills go, and waits for the databases of those that no call is using. */
  async #retire(skills: readonly Skill[]): Promise<void> {
    for (const skill of skills) {
      skill.release();
      this.#retiring.add(skill);
    }
    const unused = [...this.#retiring].filter((skill) => skill.closing);
    await Promise.all(unused.map((skill) => skill.closing));
    for (const skill of unused) this.#retiring.delete(skill);
  }

  #throwIfCancelled({ signal }: LoadOptions): void {
    if (this.#closed) throw disposedError();
    if (signal?.aborted)
      throw new LuaSkillsError("aborted", "The load was aborted", { cause: signal.reason });
  }
}

function placeOf(declared: DeclaredSkill) {
  return {
    skillId: declared.id,
    rootName: declared.layout.root.name,
    skillDir: reportedSkillDir(declared),
  };
}

function sharedConfigFile(layouts: readonly RootLayout[]): string {
  const [file, other] = new Set(layouts.map((layout) => layout.configFile));
  if (file !== undefined && other === undefined) return file;
  throw new LuaSkillsError(
    "invalid_roots",
    "The skill roots have different parent folders, so the config file's path must be given explicitly",
  );
}

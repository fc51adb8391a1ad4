import type {
  CallScope,
  DatabaseProvider,
  DirectoryNames,
  Entry,
  Json,
  LogLevel,
  ModulePack,
  PermissionKind,
  Permissions,
  SkillInstaller,
  SkillRoot,
  SkillSummary,
  ToolExtension,
} from "@luaskills-ts/core";
import type { LuaModule } from "@luaskills-ts/vm";
import type { Limits } from "./limits.js";
import type { EngineThread } from "./thread/index.js";

export interface EngineOptions {
  /** Loaded before `createEngine` resolves. Without it, the engine has no skills until `load`. */
  readonly roots?: readonly SkillRoot[];
  /** Where relative paths start. The default is the process's directory at creation. */
  readonly cwd?: string;
  /** The defaults are 1 to 4 workers and 60 seconds, for both pools. */
  readonly pool?: Partial<PoolOptions>;
  /** The workers of `vulcan.runtime.lua.exec`. They start on first use. */
  readonly execPool?: Partial<PoolOptions>;
  readonly limits?: Partial<Limits>;
  /** Limits for single skills, by id. They override `limits`, and a call's own override them. */
  readonly skillLimits?: Readonly<Record<string, Partial<Limits>>>;
  readonly policy?: Policy;
  /** The host's own files and folders, which no permission opens to a confined skill. */
  readonly protectedPaths?: readonly string[];
  /** A skill that enables a database without a provider is skipped. */
  readonly providers?: {
    readonly sqlite?: DatabaseProvider<"sqlite">;
    readonly lancedb?: DatabaseProvider<"lancedb">;
  };
  readonly modules?: readonly ModulePack[];
  readonly installer?: SkillInstaller;
  readonly extensions?: readonly ToolExtension[];
  /** The members are read at each use, so they may come and go. */
  readonly bridges?: Bridges;
  /** Lets Lua use `vulcan.runtime.skills`. The default is whether `bridges.skills` is set. */
  readonly skillManagement?: boolean;
  /** Gives `lua.exec` the managed `io`. The default is true. */
  readonly managedIo?: boolean;
  /** The default is `config/skill_config.json` beside the roots, which must then share a parent. */
  readonly configFile?: string;
  readonly tempDir?: string;
  readonly resourcesDir?: string;
  /** Put in front of `package.path`, if it exists. */
  readonly luaPackagesDir?: string;
  readonly directoryNames?: Partial<DirectoryNames>;
  readonly cache?: Partial<CacheOptions>;
  /** An entry with such a name gets a numbered suffix. */
  readonly reservedEntryNames?: readonly string[];
  readonly ignoredSkillIds?: readonly string[];
  readonly defaultTextEncoding?: string;
  /** Stands in for the `vm` package's, as when engines share one module. It is called once. */
  readonly compileLua?: () => Promise<LuaModule>;
  /** A thread from `startThread` in `engine/thread`. The engine takes it over. */
  readonly firstThread?: EngineThread;
  readonly onEvent?: (event: EngineEvent) => void;
}

export interface PoolOptions {
  readonly minSize: number;
  readonly maxSize: number;
  readonly idleTtlSecs: number;
}

export interface CacheOptions {
  readonly maxEntries: number;
  readonly defaultTtlSecs: number;
  readonly maxTtlSecs: number;
}

/** Asked about each skill at each load, before any of its code runs. Undefined accepts it. */
export type Policy = (
  skill: SkillSummary & { readonly permissions: Permissions | null },
) => PolicyDecision | undefined;

export interface PolicyDecision {
  /** Skips the skill, with this reason. */
  readonly refuse?: string;
  /** The most that the skill may do, trusted or not. A kind that is left out is not allowed. */
  readonly ceiling?: Partial<Permissions>;
}

export interface Bridges {
  readonly tools?: HostTools;
  readonly embed?: (
    request: { text: string; caller: Caller },
    scope: CallScope,
  ) => Reply<Embedding>;
  readonly llm?: (
    request: { system: string; user: string; caller: Caller },
    scope: CallScope,
  ) => Reply<Completion>;
  readonly skills?: (request: SkillManagementRequest, scope: CallScope) => Reply<Json>;
}

type Reply<T> = T | Promise<T>;

/** Serves `vulcan.host`. */
export interface HostTools {
  list(scope: CallScope): Reply<Json>;
  /** A boolean, or an object with a boolean `exists`, `has` or `available`. */
  has(name: string, scope: CallScope): Reply<Json>;
  call(name: string, args: Json, scope: CallScope): Reply<Json>;
}

export interface Caller {
  readonly skillId: string | null;
  readonly entryName: string | null;
  readonly canonicalToolName: string | null;
  readonly rootName: string | null;
  readonly skillDir: string | null;
  readonly clientName: string | null;
  readonly requestId: string | null;
}

export interface ModelUsage {
  readonly inputTokens?: number;
  readonly outputTokens?: number;
}

export interface Embedding {
  readonly vector: readonly number[];
  /** The default is the vector's length. */
  readonly dimensions?: number;
  readonly usage?: ModelUsage;
}

export interface Completion {
  readonly assistant: string;
  readonly usage?: ModelUsage;
}

/** Give these fields to the error that a model bridge throws, and Lua sees them. */
export interface ModelFailure {
  readonly code?: string;
  readonly providerMessage?: string;
  readonly providerCode?: string;
  readonly providerStatus?: number;
}

export interface SkillManagementRequest {
  readonly action: "install" | "update" | "uninstall" | "enable" | "disable";
  readonly authority: "delegated_tool";
  readonly input: Json;
  /** The ids of the skills that are in the middle of this call, outermost first. */
  readonly callers: readonly string[];
}

export type EngineEvent = LogEvent | RegistryEvent | DenialEvent;

export interface LogEvent {
  readonly type: "log";
  readonly level: LogLevel;
  readonly message: string;
  /** Set when a call caused the line. */
  readonly origin?: unknown;
}

/** Sent when the entries change after the first load. Each list is sorted by name. */
export interface RegistryEvent {
  readonly type: "registry";
  readonly addedEntries: readonly Entry[];
  readonly removedEntryNames: readonly string[];
  readonly updatedEntries: readonly Entry[];
}

export interface DenialEvent {
  readonly type: "denied";
  readonly skillId: string;
  readonly permission: PermissionKind;
  /** The path, host, program or name that was asked for. */
  readonly target: string;
  readonly message: string;
  readonly origin?: unknown;
}

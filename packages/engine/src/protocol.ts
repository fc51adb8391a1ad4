import type { ErrorData, Json } from "@luaskills-ts/core";
import type { LuaModule } from "@luaskills-ts/vm";
import type { Limits } from "./limits.js";
import type { Rights } from "./rights/rights.js";

// What the host's thread and a worker say to each other.

export interface WorkerSettings {
  /** A worker of the `lua.exec` pool, where a part of `vulcan` is missing. */
  readonly exec: boolean;
  readonly managedIo: boolean;
  readonly skillManagement: boolean;
  readonly cwd: string;
  readonly tempDir: string | undefined;
  readonly resourcesDir: string | undefined;
  readonly luaPackagesDir: string | undefined;
  readonly encoding: string;
  readonly moduleUrls: readonly string[];
}

/** The first message. The rest go through `mail.ts`. */
export interface WorkerStart {
  readonly settings: WorkerSettings;
  readonly module: LuaModule;
  /** Holds the number of the last job that the worker began, or that the host took back. */
  readonly claimed: Int32Array;
  readonly toWorker: SharedArrayBuffer;
  readonly fromWorker: SharedArrayBuffer;
}

export interface EntryDefinition {
  readonly name: string;
  readonly file: string;
  readonly module: string;
  /** As read at load, so that every VM runs the same text. */
  readonly source: string;
}

/** All that a worker knows of a skill. It is sent once, with the first job that needs it. */
export interface SkillDefinition {
  /** Rises with each load of each skill. */
  readonly key: number;
  readonly id: string;
  readonly dir: string;
  readonly rootName: string;
  readonly debug: boolean;
  readonly rights: Rights | null;
  readonly limits: Limits;
  readonly deps: { readonly tools: string; readonly lua: string; readonly ffi: string };
  readonly databases: { readonly sqlite: boolean; readonly lancedb: boolean };
  readonly entries: readonly EntryDefinition[];
}

/** A definition, or the key of one that the worker has. */
export type SkillReference = SkillDefinition | number;

interface SkillJobBase {
  readonly skill: SkillReference;
  /** Set when they differ from the skill's own. */
  readonly limits?: Limits;
  /** JSON text of a `WireContext`. */
  readonly context?: string;
}

export interface CheckJob extends SkillJobBase {
  readonly kind: "check";
}

export interface EntryTarget extends SkillJobBase {
  readonly entry: number;
  readonly tool: string;
}

export interface CallJob extends EntryTarget {
  readonly kind: "call";
  /** JSON text, which crosses threads faster than the value does. */
  readonly args: string;
}

export interface HelpJob extends SkillJobBase {
  readonly kind: "help";
  readonly file: string;
  readonly entryName: string;
  readonly source: string;
}

interface ChunkJobBase {
  readonly code: string;
  readonly args: string;
  readonly limits: Limits;
  readonly context?: string;
  readonly cwd?: string;
}

/** The host's own code. */
export interface CodeJob extends ChunkJobBase {
  readonly kind: "code";
  /** Set for a session, whose VM is kept. */
  readonly session?: { readonly luaRoots: readonly string[] };
}

export interface ExecJob extends ChunkJobBase {
  readonly kind: "exec";
  readonly file: string | undefined;
  readonly rights: Rights | null;
  readonly callerTool: string | null;
}

export type Job = CheckJob | CallJob | HelpJob | CodeJob | ExecJob;

export interface WireContext {
  readonly request?: { readonly client_info: Json; readonly client_capabilities: Json };
  readonly client_budget?: Json;
  readonly tool_config?: Json;
}

/** One value that a `lua.exec` run returned, ready for its fence. */
export interface ShownValue {
  readonly language: "text" | "json";
  readonly text: string;
}

export interface JobMessage {
  readonly type: "job";
  readonly number: number;
  readonly job: Job;
  /** First drops the skills with lower keys: a load has replaced them. */
  readonly forgetBelow: number;
}

export type ToWorker =
  /** A call, as `packJob` writes it. */
  | string
  | JobMessage
  /** Comes before a reply, so that the worker can start on it. */
  | { readonly type: "part"; readonly text: string }
  | { readonly type: "reply"; readonly value?: unknown; readonly error?: ErrorData };

export type FromWorker =
  /** A call's short content, with nothing else to say. */
  | string
  | { readonly type: "ready" }
  | { readonly type: "done"; readonly value?: unknown; readonly error?: ErrorData }
  /** The worker waits for the reply to a request, but not to a notice. */
  | { readonly type: "request" | "notice"; readonly service: string; readonly input: unknown };

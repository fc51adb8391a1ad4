import type { CallScope, InvocationContext } from "../context.js";
import type { Json, JsonObject } from "../json.js";

/** A tool that is not written in Lua. It is listed and called as `<owner>-<name>`. */
export interface ExternalTool {
  readonly owner: string;
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonObject;
  /** Reported as the entry's `skillDir`. */
  readonly dir: string;
  /** Resolves to the result's content. */
  call(args: Json, scope: CallScope): Promise<string>;
}

export interface ToolCall extends CallScope {
  /** Unique within the engine. */
  readonly id: string;
  /** The canonical name. */
  readonly name: string;
  /** The skill id, or the owner of an external tool. */
  readonly owner: string;
  readonly external: boolean;
  readonly args: Json;
  readonly context: InvocationContext;
}

export interface ToolOutcome {
  readonly success: boolean;
  /** The content, or the error's message. */
  readonly content: string;
}

/**
 * Adds tools to an engine, and sees every call, those made by `vulcan.call` too. The hooks are
 * read at each call, so leave them undefined while they have nothing to do. The host disposes it.
 */
export interface ToolExtension {
  tools(): readonly ExternalTool[];
  /** Calls `listener` when `tools()` has changed. Returns a function that stops it. */
  watch(listener: () => void): () => void;
  /** Resolves to the arguments to use. A rejection refuses the call. */
  readonly beforeCall?: (call: ToolCall) => Promise<Json>;
  readonly afterCall?: (call: ToolCall, outcome: ToolOutcome) => Promise<ToolOutcome>;
}

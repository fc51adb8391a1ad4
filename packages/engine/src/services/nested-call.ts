import { type Json, LuaSkillsError, type ToolCall, type ToolOutcome } from "@luaskills-ts/core";
import type { Frame, Run } from "../calls/run.js";
import type { RunnerParts } from "../calls/runner.js";
import { limitError, withLimits } from "../limits.js";
import type { LuaWorker } from "../pool/lua-worker.js";
import type { EntryTarget } from "../protocol.js";
import type { Tool } from "../registry/registry.js";
import { guardOf } from "./scope.js";

/** The answer of an external tool, or the entry that the worker is to run itself. */
export type Entered =
  | { readonly content: string }
  /** `hooked` comes with the arguments that the extensions chose; they must then see the outcome. */
  | { readonly target: EntryTarget; readonly hooked?: { readonly args: Json } };

type Parts = Pick<RunnerParts, "settings" | "catalog" | "traffic" | "hooks">;

/** The host's half of `vulcan.call`. The callee runs in the caller's worker, so no pool can jam. */
export function nestedCallServices({ settings, catalog, traffic, hooks }: Parts) {
  const hookedCalls = new WeakMap<Frame, ToolCall>();

  function find(name: string, run: Run): Tool {
    const tool = catalog.registry.tools.get(name);
    if (!tool) throw new LuaSkillsError("not_found", `Skill '${name}' not found`);
    const { skillId, localName } = tool.entry;
    guardOf(run, settings).call(skillId);
    if (run.spec.exec?.callerTool === name) {
      throw new Error(`vulcan.call cannot call the current luaexec caller tool '${name}'`);
    }
    if (
      run.spec.exec &&
      skillId === "vulcan-runtime" &&
      ["lua-exec", "lua-file"].includes(localName)
    ) {
      throw new Error(`vulcan.call cannot invoke '${name}' inside luaexec`);
    }
    const { callDepth } = (run.frames[0] ?? run.frame).limits;
    if (run.frames.length > callDepth) {
      throw limitError(
        "depth_limit",
        `vulcan.call is nested more than ${callDepth} deep at '${name}'`,
      );
    }
    return tool;
  }

  /** Null asks for the same request again, with the arguments. */
  async function enter(
    { name, args }: { name: string; args?: Json },
    run: Run,
    worker: LuaWorker,
  ): Promise<Entered | null> {
    const found = find(name, run);
    if (args === undefined && (hooks.active || !found.skill)) return null;
    if (!found.skill) {
      const invoke = async (given: Json) => ({ content: await found.external.call(given, run) });
      return hooks.around(found, args ?? {}, run, invoke, (content) => ({ content }));
    }
    const call = args !== undefined ? await hooks.before(found, args, run) : undefined;
    await traffic.holdOn(found.skill.id, run);
    // A load may have replaced the skill during the waits.
    const tool = find(name, run);
    if (!tool.skill) throw new LuaSkillsError("not_found", `Skill '${name}' not found`);
    const limits = withLimits(tool.skill.definition.limits, run.spec.limits);
    run.enter(tool.skill.frame(name, tool.entry.localName, limits));
    if (call) hookedCalls.set(run.frame, call);
    const target = { skill: worker.refer(tool.skill), entry: tool.index, tool: name, limits };
    return { target, hooked: call && { args: call.args } };
  }

  return {
    "call.enter": enter,
    "call.leave": (outcome: ToolOutcome | null, run: Run) => {
      const call = hookedCalls.get(run.frame);
      run.leave();
      return call && outcome ? hooks.after(call, outcome) : null;
    },
  };
}

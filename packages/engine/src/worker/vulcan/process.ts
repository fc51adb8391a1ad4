import type { ValueObject } from "@luaskills-ts/core";
import { decode } from "../../encodings.js";
import { findProgram, grantName } from "../../rights/programs.js";
import type { ExecOutcome } from "../../services/exec-process.js";
import { availableShells, DEFAULT_SHELL } from "../shells.js";
import type { WorkerState } from "../state.js";
import { type Arguments, asPositive, asText, bind, optional } from "./arguments.js";
import { childSpec, streamEncodings, streamFields } from "./process-spec.js";

function failureOf(
  { spawnError, timedOut, code }: ExecOutcome,
  timeoutMs: number | undefined,
): string | undefined {
  if (spawnError) return `failed to spawn process: ${spawnError}`;
  if (timedOut) return `process execution timed out after ${timeoutMs} ms`;
  if (code === null) return "process terminated without an exit code";
  return code === 0 ? undefined : `process exited with code ${code}`;
}

function exec(state: WorkerState, args: Arguments) {
  const spec: ValueObject =
    args.values.type(0) === "string" ? { command: args.value(0) } : args.table(0, "spec");
  const encodings = streamEncodings(spec, state.defaultEncoding);
  const timeoutMs = optional(spec, "timeout_ms", asPositive);
  const stdin = optional(spec, "stdin", (value, param) =>
    encodings.stdin.encode(asText(value, param)),
  );
  const outcome = state.channel.request("process.exec", {
    ...childSpec(spec, state.job.cwd),
    stdin,
    timeoutMs,
  });

  const error = failureOf(outcome, timeoutMs);
  let stderr = decode(outcome.stderr, encodings.stderr);
  if (outcome.spawnError || outcome.timedOut) stderr += stderr === "" ? error : `\n${error}`;
  return {
    ok: error === undefined,
    success: error === undefined,
    code: outcome.code,
    timed_out: outcome.timedOut,
    error,
    ...streamFields(
      "stdout",
      decode(outcome.stdout, encodings.stdout),
      outcome.stdout,
      encodings.stdout,
    ),
    ...streamFields("stderr", stderr, outcome.stderr, encodings.stderr),
  };
}

export function processNamespace(state: WorkerState) {
  return bind(state, "process", {
    exec: (args) => exec(state, args),
    which(args) {
      const program = args.name(0, "program");
      const { cwd } = state.job;
      // The answer tells whether a file exists, so it is for those who may run it.
      state.guard.run(grantName(program, state.current.rights, cwd, state.settings.cwd));
      return findProgram(program, cwd) ?? null;
    },
    launchers: () => ({ default: DEFAULT_SHELL, shells: availableShells(state.settings.cwd) }),
  });
}

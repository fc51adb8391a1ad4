import { findProgram } from "../rights/programs.js";
import type { ChildSpec } from "../services/child.js";

const POWERSHELL = ["-NoProfile", "-Command"];
const FLAGS: Readonly<Record<string, readonly string[]>> = {
  sh: ["-c"],
  bash: ["-lc"],
  zsh: ["-lc"],
  pwsh: POWERSHELL,
  powershell: POWERSHELL,
};

export const DEFAULT_SHELL = "sh";

/** The default first, then the others that are installed. */
export function availableShells(cwd: string): string[] {
  return Object.keys(FLAGS).filter((name) => name === DEFAULT_SHELL || findProgram(name, cwd));
}

export function shellCommand(command: string, shell = DEFAULT_SHELL): ChildSpec {
  return { program: shell, args: [...(FLAGS[shell] ?? []), command], shell: true };
}

import type { Guard, LogLevel } from "@luaskills-ts/core";
import type { Run } from "../calls/run.js";
import { SkillGuard } from "../rights/guard.js";
import type { Settings } from "../settings.js";

/** The checks for the code that `run` is in at this moment. */
export function guardOf(run: Run, settings: Settings): Guard {
  return new SkillGuard(run.frame.rights, run.spec.cwd, (denial) =>
    settings.emit({ type: "denied", ...denial, origin: run.origin }),
  );
}

export function logFor(run: Run, settings: Settings, level: LogLevel, message: string): void {
  const { origin } = run;
  settings.emit({ type: "log", level, message, ...(origin !== undefined && { origin }) });
}

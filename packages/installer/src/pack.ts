import type { InstallerLimits } from "./options.js";

export interface PackOptions {
  readonly skillDir: string;
  /** The default is `dist` in the skill's folder. */
  readonly outDir?: string;
  /** The default is the folder's name. */
  readonly skillId?: string;
  readonly limits?: Partial<InstallerLimits>;
  readonly signal?: AbortSignal;
}

export interface PackResult {
  readonly skillId: string;
  readonly version: string;
  readonly zipFile: string;
  readonly checksumFile: string;
  readonly sha256: string;
  /** Relative to the skill's folder. */
  readonly files: readonly string[];
}

/** Writes a skill's release zip and checksum file. The same files always give the same bytes. */
export async function packSkill(options: PackOptions): Promise<PackResult> {
  const { writeRelease } = await import("./archive/release.js");
  return writeRelease(options);
}

export function zipName(skillId: string, version: string): string {
  return `${skillId}-v${version}-skill.zip`;
}

/** The checksum file that belongs to a release zip, by its name or path. */
export function checksumsName(zip: string): string {
  return zip.replace(/-skill\.zip$/, "-checksums.txt");
}

/** The id and version in the name of a release zip. */
export function parseZipName(name: string): { skillId?: string; version?: string } {
  const [, skillId, version] =
    /^([a-z][a-z0-9-]*?)-v(\d+\.\d+\.\d+.*)-skill\.zip$/.exec(name) ?? [];
  return { skillId, version };
}

/** The hash that a file in the format of `sha256sum` gives for `name`. */
export function findChecksum(checksums: string, name: string): string | undefined {
  for (const line of checksums.split("\n")) {
    const [, hash, file] = /^([0-9a-f]{64})\s+\*?(?:\.\/)?(.+)$/i.exec(line.trim()) ?? [];
    if (file === name) return hash?.toLowerCase();
  }
  return undefined;
}

import { createHash } from "node:crypto";

const MAX_LENGTH = 64;

/**
 * The name that clients see. One that they would refuse keeps its two ends and gets a hash of the
 * whole. A skill's names have no `_`, so that cannot clash, and it depends on no other tool.
 */
export function clientToolName(canonicalName: string): string {
  const plain = canonicalName.replace(/[^\w-]/g, "_");
  if (plain === canonicalName && plain.length <= MAX_LENGTH) return plain;
  const hash = createHash("sha256").update(canonicalName).digest("hex").slice(0, 12);
  const room = MAX_LENGTH - hash.length - 1;
  const kept = plain.length <= room ? plain : `${plain.slice(0, 20)}_${plain.slice(21 - room)}`;
  return `${kept}_${hash}`;
}

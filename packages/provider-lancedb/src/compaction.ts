import type { Table } from "@lancedb/lancedb";

const MIN_INTERVAL = 32;
/** How long a replaced version stays readable for searches that began on it. */
const GRACE_MS = 10_000;

/**
 * Every write adds a version and a file, and every search opens each file. Going by the version
 * number needs no state, so processes that write once and exit do their share too.
 */
export function mayNeedCompaction(version: number): boolean {
  return version % MIN_INTERVAL === 0;
}

/**
 * Compaction rewrites the table, so it waits about one more write for each MiB: the cost for each
 * write then stays level as the table grows. It keeps files that no version names yet, as they may
 * belong to another program's write.
 */
export async function compact(table: Table, version: number): Promise<void> {
  const { totalBytes } = await table.stats();
  const interval = 2 ** Math.floor(Math.log2(MIN_INTERVAL + totalBytes / 2 ** 20));
  if (version % interval !== 0) return;
  const cleanupOlderThan = new Date(Date.now() - GRACE_MS);
  await table.optimize({ cleanupOlderThan, deleteUnverified: false });
}

import { join } from "node:path";
import { inspectManifest, isIdentifier, type RootLayout } from "@luaskills-ts/core";
import type { Context } from "../context.js";
import { exists, listFolder, move, remove } from "../files.js";
import { BACKUP_FOLDERS, journalDir, journalPath, STAGING_FOLDERS } from "../store/paths.js";
import { readRecord } from "../store/record.js";
import { readJournal, settle } from "./journal.js";

/** Settles and clears what dead operations left in a state folder. The caller holds its lock. */
export async function repair(
  { runtime }: Context,
  layout: RootLayout,
  chain: readonly RootLayout[],
): Promise<void> {
  const sharing = chain.filter(({ stateDir }) => stateDir === layout.stateDir);
  for (const root of sharing.filter((root) => exists(journalPath(root)))) {
    const journal = readJournal(root);
    for (const warning of await settle(root, journal)) runtime.log("warn", warning);
    const outcome = journal.committed ? "Finished" : "Undid";
    runtime.log("warn", `${outcome} a change to ${root.skillsDir} that was interrupted`);
  }
  clearStaging(layout);
  // The backups may belong to the journal of a root that is not in this chain.
  if (listFolder(journalDir(layout)).some((name) => name.endsWith(".json"))) return;
  remove(journalDir(layout));
  for (const folder of BACKUP_FOLDERS.map((name) => join(layout.stateDir, name))) {
    for (const name of listFolder(folder)) settleBackup(join(folder, name), name, layout, sharing);
  }
}

export function clearStaging({ stateDir }: RootLayout): void {
  for (const folder of STAGING_FOLDERS) remove(join(stateDir, folder));
}

/** A backup without a journal is from a crash of the reference, which writes the record last. */
function settleBackup(
  backup: string,
  name: string,
  layout: RootLayout,
  sharing: readonly RootLayout[],
): void {
  const id = name.replace(/-\d+$/, "");
  if (isIdentifier(id) && exists(join(backup, "skill.yaml"))) {
    const holder = sharing.find((root) => exists(root.skillDir(id)));
    const dir = (holder ?? sharing.at(-1) ?? layout).skillDir(id);
    const versionIn = (folder: string) => inspectManifest(folder).manifest?.version;
    const recorded = holder && readRecord(layout, id)?.version;
    if (!holder || (recorded && recorded === versionIn(backup) && recorded !== versionIn(dir))) {
      remove(dir);
      move(backup, dir);
    }
  }
  remove(backup);
}

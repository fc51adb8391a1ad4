import { packSkill } from "@luaskills-ts/installer";
import { locate } from "../author/targets.js";
import type { GlobalOptions } from "../options.js";
import { count, note, print } from "../output.js";
import { stopSignal } from "../stop.js";

export async function pack(
  options: GlobalOptions & { readonly out?: string; readonly id?: string },
  dir: string,
): Promise<void> {
  const { skillId, version, files, zipFile, checksumFile } = await packSkill({
    skillDir: locate(options, dir),
    outDir: options.out,
    skillId: options.id,
    signal: stopSignal,
  });
  note(`Packed ${count(files.length, "file")} of '${skillId}' ${version}`);
  print(`${zipFile}\n${checksumFile}`);
}

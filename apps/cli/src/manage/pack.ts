import { packSkill } from "@luaskills-ts/installer";
import { count, note, print } from "../output.js";
import { stopSignal } from "../stop.js";

export async function pack(
  skillDir: string,
  { out, id }: { readonly out?: string; readonly id?: string },
): Promise<void> {
  const packed = await packSkill({ skillDir, outDir: out, skillId: id, signal: stopSignal });
  note(`Packed ${count(packed.files.length, "file")} of '${packed.skillId}' ${packed.version}`);
  print(`${packed.zipFile}\n${packed.checksumFile}`);
}

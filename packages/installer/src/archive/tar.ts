import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import type { InstallerLimits } from "../options.js";
import { type ArchiveEntry, Budget, entryPath } from "./entries.js";

export async function* readTarGz(
  file: string,
  limits: InstallerLimits,
): AsyncGenerator<ArchiveEntry> {
  const { extract } = await import("tar-stream");
  const tar = extract();
  const declared = new Budget(limits);
  // Padding and extended headers belong to no entry, so the stream itself is counted too.
  const inflated = new Budget(limits);
  async function* counted(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) {
      inflated.spend(0, chunk.length);
      yield chunk;
    }
  }
  const sink = tar as unknown as NodeJS.WritableStream;
  const feeding = pipeline(createReadStream(file), createGunzip(), counted, sink);
  // Its failure also ends the loop below, or follows from leaving it early.
  feeding.catch(() => {});
  for await (const entry of tar) {
    const { name, type, size = 0, mode = 0 } = entry.header;
    declared.spend(1, size);
    const isFile = type === "file" || type === "contiguous-file";
    yield {
      path: entryPath(name),
      kind: isFile ? "file" : type === "directory" ? "folder" : "link",
      executable: (mode & 0o111) !== 0,
      content: () => entry as AsyncIterable<Buffer>,
    };
    entry.resume();
  }
  await feeding;
}

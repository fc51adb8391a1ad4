// Loads a folder of skills in a new process, and prints the time to the first answer and the
// resident memory after each skill has answered.
import { readdirSync } from "node:fs";
import { createEngine } from "@luaskills-ts/engine";

const [skillsDir = "", peer] = process.argv.slice(2);
const { openLibraryEngine } = peer ? await import("../library.js") : {};
const tools = readdirSync(skillsDir).map((id) => `${id}-echo`);

const start = performance.now();
const library = peer ? openLibraryEngine?.(peer) : undefined;
library?.load(skillsDir);
const engine = library ?? (await createEngine({ roots: [{ name: "ROOT", skillsDir }] }));
await engine.call(tools[0] ?? "", {});
const milliseconds = performance.now() - start;

for (const tool of tools) await engine.call(tool, {});
console.log(JSON.stringify({ milliseconds, residentBytes: process.memoryUsage.rss() }));
await engine.dispose();

import { createRequire } from "node:module";

let loaded: typeof import("./bundle.js") | undefined;

/** YAML and zod, on first use: every worker and child process imports this package, and needs neither. */
export function parsers(): typeof import("./bundle.js") {
  loaded ??= createRequire(import.meta.url)("#parsers") as typeof import("./bundle.js");
  return loaded;
}

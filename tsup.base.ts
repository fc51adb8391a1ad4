import type { Options } from "tsup";

/**
 * The build every package shares. Only `index` and the names in `typed` get declarations:
 * the other entries are workers and child processes, which nobody imports.
 */
export function build(entry: Record<string, string>, typed: string[] = ["index"]): Options {
  const declared = Object.entries(entry).filter(([name]) => typed.includes(name));
  return {
    entry,
    format: "esm",
    target: "node20",
    clean: true,
    removeNodeProtocol: false,
    loader: { ".lua": "text" },
    dts: declared.length > 0 && {
      entry: Object.fromEntries(declared),
      compilerOptions: { ignoreDeprecations: "6.0" },
    },
  };
}

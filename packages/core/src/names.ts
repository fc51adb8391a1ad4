import { compareBytes } from "./json.js";

export const IDENTIFIER_RULE =
  "lower-case letters, digits and '-', starting with a letter and not ending with '-'";

/** The shape of skill ids and entry names. */
export function isIdentifier(text: string): boolean {
  return /^[a-z][a-z0-9-]*$/.test(text) && !text.endsWith("-");
}

/**
 * Names each tool `<owner>-<name>`, or the first of `-2`, `-3`, … that is free. The map is sorted
 * by canonical name, and the order of `tools` plays no part.
 */
export function assignCanonicalNames<
  Tool extends { readonly owner: string; readonly name: string },
>(tools: readonly Tool[], reserved: Iterable<string> = []): Map<string, Tool> {
  const taken = new Set(reserved);
  const named = tools
    .map((tool) => ({ tool, base: `${tool.owner}-${tool.name}` }))
    .sort((a, b) => compareBytes(a.base, b.base) || compareBytes(a.tool.owner, b.tool.owner))
    .map(({ tool, base }): [string, Tool] => {
      let name = base;
      for (let suffix = 2; taken.has(name); suffix++) name = `${base}-${suffix}`;
      taken.add(name);
      return [name, tool];
    });
  return new Map(named.sort(([a], [b]) => compareBytes(a, b)));
}

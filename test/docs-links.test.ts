import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/workspace.js";
import { anchorsOf, PAGES, tokensOf } from "./markdown.js";

function resolves(page, href) {
  const [path, anchor] = href.split("#").map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(ROOT, target))) return false;
  return !anchor || !target.endsWith(".md") || anchorsOf(target).includes(anchor);
}

test.each(PAGES)("the relative links of %s lead somewhere", (page) => {
  const links = tokensOf(page, "link", "image").map(({ href }) => href);

  expect(links.filter((href) => !URL.canParse(href) && !resolves(page, href))).toEqual([]);
});

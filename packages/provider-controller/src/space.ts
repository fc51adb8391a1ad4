import { createHash } from "node:crypto";
import type { DatabaseBinding } from "@luaskills-ts/core";

/** Hosts of either runtime must derive the same id, to meet in the same space. */
export function describeSpace({ spaceLabel, spaceRoot }: DatabaseBinding) {
  const label = spaceLabel.trim();
  const prefix = label.replace(/[^A-Za-z0-9]/gu, "_").toUpperCase() || "SPACE";
  const hash = createHash("sha256").update(`${label}\0${spaceRoot}`).digest("hex").slice(0, 16);
  return {
    space_id: `${prefix}-${hash}`,
    space_label: spaceLabel,
    space_kind: prefix === "ROOT" ? "root" : prefix === "USER" ? "user" : "project",
    space_root: spaceRoot,
  } as const;
}

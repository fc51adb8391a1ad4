import type { ModuleTable } from "@luaskills-ts/core";

export const modules: ModuleTable<unknown, unknown> = {};

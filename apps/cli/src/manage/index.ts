import type { Command } from "commander";

export function registerManageCommands(_program: Command): void {}

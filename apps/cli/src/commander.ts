import { createRequire } from "node:module";

// Importing CommonJS would first have Node start its export scanner, which costs as much again.
const commander: typeof import("commander") = createRequire(import.meta.url)("commander");

export const { Command, CommanderError, InvalidArgumentError, Option } = commander;
export type Command = import("commander").Command;
export type Option = import("commander").Option;

import { type Command, Option } from "commander";

const commands = () => import("./commands.js");

export function registerManageCommands(program: Command): void {
  const manage = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .addOption(
        new Option("--root <root>", "work on this root only").choices(["project", "user"]),
      );
  const downloading = (name: string, description: string) =>
    manage(name, description)
      .option("-y, --yes", "grant the permissions that the skill asks for, without a prompt")
      .option("--sha256 <hash>", "the SHA-256 that the zip must have")
      .option("--hub-url <url>", "the hub for hub:ID sources (default: $LUASKILLS_HUB_URL)")
      .option("--json", "print the results as JSON");

  downloading("install", "install a skill, or without a source all that the lockfile pins")
    .argument("[source]", "owner/repo[@version], a zip's URL, a zip, a folder, or hub:ID[@version]")
    .option("--id <id>", "the skill's id, if the zip or folder is named otherwise")
    .action(async (source, _, command: Command) =>
      (await commands()).install(source, command.optsWithGlobals()),
    );
  downloading("update", "update skills, or all of them")
    .argument("[skills...]", "ID or ID@version")
    .option("--from <source>", "take the one skill from this source from now on")
    .action(async (skills, _, command: Command) =>
      (await commands()).update(skills, command.optsWithGlobals()),
    );
  manage("uninstall", "remove a skill and its dependencies; its config and databases stay")
    .argument("<skill>")
    .option("--remove-data", "also delete the skill's databases")
    .option("--json", "print the result as JSON")
    // Nothing is asked, but scripts pass this to every command that changes something.
    .addOption(new Option("-y, --yes").hideHelp())
    .action(async (skill, _, command: Command) =>
      (await commands()).uninstall(skill, command.optsWithGlobals()),
    );
  manage("enable", "load a disabled skill again")
    .argument("<skill>")
    .action(async (skill, _, command: Command) =>
      (await commands()).enable(skill, command.optsWithGlobals()),
    );
  manage("disable", "stop loading a skill, but keep it")
    .argument("<skill>")
    .option("--reason <text>", "a note to keep with it")
    .action(async (skill, _, command: Command) =>
      (await commands()).disable(skill, command.optsWithGlobals()),
    );
  program
    .command("pack")
    .description("write a skill's release zip and checksum file")
    .argument("[dir]", "the skill's folder", ".")
    .option("--out <dir>", "where to write them (default: dist in the skill's folder)")
    .option("--id <id>", "the skill's id (default: the folder's name)")
    .action(async (dir, options) => (await import("./pack.js")).pack(dir, options));
}

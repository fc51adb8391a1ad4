import { pluginError } from "../errors.js";
import { CORE_VERSIONS, type VersionRange } from "./abi.js";

export function abiMismatch(problem: string, plugin?: VersionRange, core = CORE_VERSIONS) {
  const theirs = plugin ? `${plugin.min}..${plugin.max}` : "unknown";
  const ranges = `plugin ABI ${theirs}, core ABI ${core.min}..${core.max}`;
  return pluginError("abi_mismatch", `${problem} (${ranges})`);
}

/** The version that both sides will speak. */
export function negotiate(plugin: VersionRange, core = CORE_VERSIONS): number {
  const refuse = (problem: string) => abiMismatch(problem, plugin, core);
  if (plugin.min < 1 || plugin.min > plugin.max) {
    const age = plugin.max < core.min ? " and too old" : "";
    throw refuse(
      `its table is malformed${age}: rebuild the plugin with 1 <= version_min <= version`,
    );
  }
  if (plugin.min > core.max) throw refuse("it is too new: upgrade the core");
  if (plugin.max < core.min) throw refuse("it is too old: rebuild the plugin");
  return Math.min(plugin.max, core.max);
}

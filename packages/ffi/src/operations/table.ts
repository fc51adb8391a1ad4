import { z } from "zod";
import { CALLBACK_NAMES } from "../api.js";
import { texts } from "../schemas/common.js";
import { callOperations } from "./calls.js";
import { configOperations } from "./config.js";
import { type Operation, operation } from "./define.js";
import { engineOperations } from "./engines.js";
import { leaseOperations } from "./leases.js";
import { lifecycleOperations } from "./lifecycle.js";
import { queryOperations } from "./queries.js";

/** The release of the reference whose symbols and struct layouts the C library has. */
const FFI_VERSION = "0.2.4";

export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  Object.entries({
    version: operation({
      summary: "The version of the interface.",
      request: {},
      result: z.object({ ffi_version: z.string(), protocol: z.literal("json-cabi") }),
      run: () => ({ ffi_version: FFI_VERSION, protocol: "json-cabi" }),
    }),
    describe: operation({
      summary: "The symbols of the C library.",
      request: {},
      result: z.object({ ffi_version: z.string(), exported_functions: texts }),
      run: () => ({ ffi_version: FFI_VERSION, exported_functions: symbols() }),
    }),
    ...engineOperations,
    ...queryOperations,
    ...configOperations,
    ...callOperations,
    ...lifecycleOperations,
    ...leaseOperations,
  }),
);

const JSON_ONLY = /load_report|runtime_lease|system_private/;
const CLONED = ["string", "bytes", "buffer"];
const FREED = [
  ...CLONED,
  "string_array",
  "entry_list",
  "help_list",
  "help_detail",
  "invocation_result",
  "skill_apply_result",
  "skill_uninstall_result",
];

function symbols(): string[] {
  const names = [...OPERATIONS.keys()];
  const setter = (slot: string) =>
    slot.endsWith("_standard") ? slot.replace("_standard", "") : `${slot}_json`;
  return [
    ...names.filter((name) => !JSON_ONLY.test(name)),
    ...CALLBACK_NAMES.map((slot) => `set_${setter(slot)}_callback`),
    ...names.map((name) => `${name}_json`),
    ...CLONED.map((name) => `${name}_clone`),
    ...FREED.map((name) => `${name}_free`),
  ].map((name) => `luaskills_ffi_${name}`);
}

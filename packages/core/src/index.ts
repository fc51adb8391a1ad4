export type {
  Authority,
  CallScope,
  HostResult,
  InvocationContext,
  InvocationResult,
  Logger,
  LogLevel,
  RequestContext,
} from "./context.js";
export {
  type DeclaredSkill,
  type Discovery,
  discoverSkills,
  reportedSkillDir,
} from "./discovery.js";
export {
  DOCUMENT_LIMITS,
  type DocumentLimits,
  type DocumentPath,
  formatPath,
  formatProblem,
  type Problem,
  parseYaml,
  problemError,
  readTextFile,
  readYamlFile,
  toProblem,
  type YamlDocument,
} from "./document.js";
export {
  type ErrorCode,
  type ErrorData,
  errnoOf,
  fromErrorData,
  isLuaSkillsError,
  LuaSkillsError,
  messageOf,
  toErrorData,
} from "./errors.js";
export { type LockOptions, withFileLock } from "./file-lock.js";
export { isInside, writeFileAtomic } from "./files.js";
export {
  buildHelpTree,
  findHelpFlow,
  type HelpDetail,
  type HelpNode,
  type HelpTree,
  type SkillHelp,
} from "./help.js";
export {
  compareBytes,
  isRecord,
  type Json,
  type JsonObject,
  type Value,
  type ValueObject,
} from "./json.js";
export {
  checkInputSchema,
  enumValues,
  parametersFromSchema,
  type SchemaFault,
} from "./manifest/input-schema.js";
export {
  inspectManifest,
  type ManifestInspection,
  manifestError,
  manifestKeys,
  readManifest,
} from "./manifest/read.js";
export type {
  DatabaseSettings,
  Manifest,
  ManifestEntry,
  ManifestHelpNode,
} from "./manifest/types.js";
export { assignCanonicalNames, IDENTIFIER_RULE, isIdentifier } from "./names.js";
export {
  describePermissions,
  type Guard,
  HOST_BRIDGES,
  type HostBridge,
  NO_PERMISSIONS,
  PERMISSION_LISTS,
  type PermissionKind,
  type Permissions,
} from "./permissions.js";
export { absolutePath, resolveRealPath } from "./real-path.js";
export {
  checkRootChain,
  type DependencyKind,
  type DirectoryNames,
  type RootLabel,
  RootLayout,
  rootLabel,
  type SkillRoot,
} from "./roots.js";
export {
  type BoundDatabase,
  DATABASE_ACTIONS,
  type DatabaseAction,
  type DatabaseBinding,
  type DatabaseCallScope,
  type DatabaseKind,
  type DatabaseProvider,
  LANCEDB_ACTIONS,
  type ProviderMode,
  SQLITE_ACTIONS,
} from "./seams/database.js";
export type { ExternalTool, ToolCall, ToolExtension, ToolOutcome } from "./seams/extension.js";
export type { ManagedRuntime, SkillInstaller } from "./seams/installer.js";
export type {
  ModuleCallScope,
  ModuleEnvironment,
  ModulePack,
  ModuleService,
  ModuleServices,
  ModuleTable,
} from "./seams/modules.js";
export type {
  Entry,
  LoadedSkill,
  LoadReport,
  Parameter,
  SkillSummary,
  SkippedSkill,
} from "./skill.js";
export {
  bindingToWire,
  entryToWire,
  helpDetailToWire,
  requestToWire,
  resultToWire,
  skillHelpToWire,
} from "./wire.js";

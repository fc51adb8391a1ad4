export type {
  ApplyOptions,
  ApplyResult,
  ApprovalRequest,
  Approve,
  BridgeRequest,
  DisableRequest,
  Installer,
  InstallRequest,
  LifecycleAction,
  LifecycleEvent,
  LifecyclePlane,
  OperationOptions,
  ProgressEvent,
  ProgressPhase,
  RestoreResult,
  SkillRequest,
  Source,
  SourceType,
  UninstallRequest,
  UninstallResult,
  UpdateRequest,
} from "./api.js";
export { inspectDependencies } from "./dependencies/inspect.js";
export type { InstallerErrorCode } from "./errors.js";
export { createInstaller } from "./installer.js";
export {
  INSTALLER_LIMITS,
  type InstallerLimits,
  type InstallerOptions,
  type ProxyOptions,
} from "./options.js";
export { type PackOptions, type PackResult, packSkill } from "./pack.js";
export { lifecycleToWire } from "./wire.js";

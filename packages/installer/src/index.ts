export type {
  ApplyOptions,
  ApplyResult,
  ApprovalRequest,
  Approve,
  BridgeRequest,
  DisableRequest,
  Installer,
  InstallRequest,
  LifecycleEvent,
  OperationOptions,
  ProgressEvent,
  RestoreResult,
  SkillRequest,
  Source,
  SourceType,
  UninstallRequest,
  UninstallResult,
  UpdateRequest,
} from "./api.js";
export type { InstallerErrorCode } from "./errors.js";
export {
  INSTALLER_LIMITS,
  type InstallerLimits,
  type InstallerOptions,
  type ProxyOptions,
} from "./options.js";
export { lifecycleToWire } from "./wire.js";

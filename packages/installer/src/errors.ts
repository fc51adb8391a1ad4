import { type ErrorCode, type JsonObject, LuaSkillsError } from "@luaskills-ts/core";

export type InstallerErrorCode =
  | ErrorCode
  | "network_error"
  | "rate_limited"
  | "download_limit"
  | "invalid_source"
  | "checksum_mismatch"
  | "invalid_archive"
  | "archive_limit"
  | "invalid_lockfile"
  | "missing_dependency"
  | "not_approved"
  | "not_managed"
  | "conflict"
  | "load_failed"
  | "io_error";

export function failure(
  code: InstallerErrorCode,
  message: string,
  options?: ErrorOptions & { details?: JsonObject },
): LuaSkillsError<InstallerErrorCode> {
  return new LuaSkillsError(code, message, options);
}

export function hasCode(error: unknown, code: InstallerErrorCode): boolean {
  return (error as { code?: unknown } | undefined)?.code === code;
}

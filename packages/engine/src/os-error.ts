import { constants } from "node:os";
import { getSystemErrorMap } from "node:util";
import { errnoOf, messageOf } from "@luaskills-ts/core";

/** Where libuv's wording is not the C library's, which skills and hosts are used to. */
const WORDING: Readonly<Record<string, string>> = {
  EEXIST: "File exists",
  EISDIR: "Is a directory",
  ENAMETOOLONG: "File name too long",
  ELOOP: "Too many levels of symbolic links",
  EXDEV: "Invalid cross-device link",
};

/** Such as `No such file or directory (os error 2)`. Other errors keep their message. */
export function describeOsError(error: unknown): string {
  const code = errnoOf(error) ?? "";
  const errno = (constants.errno as Record<string, number | undefined>)[code];
  if (errno === undefined) return messageOf(error);
  const text = WORDING[code] ?? getSystemErrorMap().get(-errno)?.[1] ?? code;
  return `${text.charAt(0).toUpperCase()}${text.slice(1)} (os error ${errno})`;
}

export function osError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

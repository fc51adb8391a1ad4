import { failure } from "../errors.js";

export function httpUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw failure("invalid_source", `'${text}' is not an http or https URL`);
  }
  if (url.username || url.password) {
    // It would end up in records and lockfiles, which people share.
    throw failure("invalid_source", `${shown(url)} must not carry a user name or password`);
  }
  return url;
}

/** A URL for messages. The query is left out, because it may hold a signature. */
export function shown(url: URL): string {
  return url.origin + url.pathname;
}

export function withoutEndSlash(url: string): string {
  return url.trim().replace(/\/+$/, "");
}

import type { Guard } from "@luaskills-ts/core";
import { CurlFailure } from "./failure.js";

const PORTS: Readonly<Record<string, number>> = {
  "http:": 80,
  "https:": 443,
  "ftp:": 21,
  "ftps:": 990,
};

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** Without a scheme or a base, the scheme is `http`, as in libcurl. */
export function parseUrl(text: string, base?: URL): URL {
  const complete = base || /^(file:|[a-z][a-z\d+.-]*:\/\/)/i.test(text) ? text : `http://${text}`;
  if (URL.canParse(complete, base?.href)) return new URL(complete, base);
  throw new CurlFailure("URL_MALFORMAT", `'${text}' is not a URL`);
}

export function requireHttp(url: URL, role: string): URL {
  if (url.protocol === "http:" || url.protocol === "https:") return url;
  throw new CurlFailure("UNSUPPORTED_PROTOCOL", `${role} '${url.protocol}' is not supported`);
}

/** The only source of addresses to dial, so none is dialled unchecked. */
export function permittedEndpoint(url: URL, guard: Guard): Endpoint {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  // Node would take an empty host for this machine.
  if (!host) throw new CurlFailure("URL_MALFORMAT", `'${url.href}' has no host`);
  const port = Number(url.port || PORTS[url.protocol]);
  guard.net(host, port);
  return { host, port };
}

/** `user:password` as the URL gives it. */
export function userInfo(url: URL): Buffer | undefined {
  if (!url.username && !url.password) return undefined;
  return Buffer.from(unescapeBytes(`${url.username}:${url.password}`), "latin1");
}

/** One character for each byte. */
export function unescapeBytes(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

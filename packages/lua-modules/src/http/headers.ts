import { userInfo } from "./address.js";
import type { Body } from "./body.js";
import { CurlFailure } from "./failure.js";
import type { CurlRequest } from "./request.js";

export type Header = [name: string, value: string];

/** The body decides these, so a request cannot be made to look like two. */
const FRAMING = ["content-length", "transfer-encoding"];
/** These stay with the origin that the skill named. */
const PRIVATE = ["authorization", "proxy-authorization", "cookie", "host"];

export interface Hop {
  readonly url: URL;
  readonly method: string;
  readonly body: Body | undefined;
  /** Whether the scheme, host and port are those of the first URL. */
  readonly sameOrigin: boolean;
}

export function basicAuthorization(name: string, credentials: Buffer | undefined): Header[] {
  if (!credentials) return [];
  const pair = credentials.includes(":") ? [credentials] : [credentials, Buffer.from(":")];
  return [[name, `Basic ${Buffer.concat(pair).toString("base64")}`]];
}

/** As in libcurl, `Name:` removes a header (null here) and `Name;` sends it empty. */
export function parseHeader(line: string): [name: string, value: string | null] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)(?::(.*)|;[ \t]*)$/s.exec(line) ?? [];
  if (!name) throw new CurlFailure("BAD_FUNCTION_ARGUMENT", `'${line}' is not a header line`);
  return [name, value === undefined ? "" : value.replace(/^[ \t]+/, "") || null];
}

/** The skill's own lines replace the headers that options and defaults would give. */
export function requestHeaders(request: CurlRequest, hop: Hop, jarCookies?: string): Header[] {
  const withheld = hop.sameOrigin ? FRAMING : [...FRAMING, ...PRIVATE];
  const own = (request.httpheader ?? [])
    .map(parseHeader)
    .filter(([name]) => !withheld.includes(name.toLowerCase()))
    .map(([name, value]) => [name, withBoundary(name, value, hop.body)]);
  const replaced = new Set(own.map(([name]) => name?.toLowerCase()));
  const implied = impliedHeaders(request, hop, jarCookies).filter(
    ([name, value]) => value && !replaced.has(name.toLowerCase()),
  );
  return [...implied, ...own].filter((header): header is Header => header[1] !== null);
}

function withBoundary(name: string, value: string | null, body: Body | undefined) {
  const needsOne = value && body?.boundary && name.toLowerCase() === "content-type";
  return needsOne ? `${value}; boundary=${body.boundary}` : value;
}

function impliedHeaders(request: CurlRequest, hop: Hop, jarCookies: string | undefined) {
  const { url, method, body, sameOrigin } = hop;
  const credentials = (sameOrigin ? request.userpwd : undefined) ?? userInfo(url);
  const bodiless = /^(GET|HEAD|DELETE|OPTIONS|TRACE)$/.test(method);
  const headers: [string, string | undefined][] = [
    ["Host", url.host],
    ...basicAuthorization("Authorization", credentials),
    ["User-Agent", request.useragent],
    ["Accept", "*/*"],
    [
      "Accept-Encoding",
      request.accept_encoding === "" ? "deflate, gzip, br" : request.accept_encoding,
    ],
    ["Referer", request.referer],
    ["Cookie", [jarCookies, sameOrigin && request.cookie].filter(Boolean).join("; ")],
    ["Content-Length", body?.length.toString() ?? (bodiless ? undefined : "0")],
    ["Content-Type", body?.type],
  ];
  return headers;
}

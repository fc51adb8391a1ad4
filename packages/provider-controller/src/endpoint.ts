import { LuaSkillsError } from "@luaskills-ts/core";

export interface Endpoint {
  /** Without the brackets of an IPv6 address. */
  readonly host: string;
  readonly port: number;
  /** `host:port`, to dial. */
  readonly address: string;
  /** What a daemon for this endpoint listens on. */
  readonly bind: string;
  /** The same for all hosts that would start the same daemon. */
  readonly lockKey: string;
}

/** How to dial each spelling of this machine. */
const LOCAL_HOSTS = new Map([
  ["localhost", "127.0.0.1"],
  ["127.0.0.1", "127.0.0.1"],
  ["0.0.0.0", "127.0.0.1"],
  ["[::1]", "[::1]"],
  ["[::]", "[::1]"],
]);

export function parseEndpoint(text: string): Endpoint {
  const full = text.replace(/^:?(?=\d+$)/, "127.0.0.1:");
  const href = full.includes("://") ? full : `http://${full}`;
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (url?.protocol !== "http:" || url.port === "0") {
    const message = `invalid space controller endpoint "${text}": use http://HOST:PORT, HOST:PORT or PORT`;
    throw new LuaSkillsError("invalid_argument", message);
  }
  const port = Number(url.port || 80);
  const local = LOCAL_HOSTS.get(url.hostname);
  const host = local ?? url.hostname;
  return {
    host: host.replace(/^\[|\]$/g, ""),
    port,
    address: `${host}:${port}`,
    bind: `${url.hostname === "localhost" ? host : url.hostname}:${port}`,
    lockKey: local ? `local-controller:${port}` : url.origin,
  };
}

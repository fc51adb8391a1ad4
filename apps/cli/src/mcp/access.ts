import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { BlockList, isIP, isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { hostHeaderValidation, originValidation } from "@modelcontextprotocol/node";
import { UsageError } from "../output.js";

const TOKEN_VARIABLE = "LUASKILLS_MCP_TOKEN";

export interface AccessOptions {
  readonly host?: string;
  readonly allowHost?: readonly string[];
}

export interface Access {
  readonly address: string;
  /** Answers a request that it does not admit. */
  admit(request: IncomingMessage, response: ServerResponse): boolean;
}

/** Who may use the HTTP server. Throws if others could reach it and there is no token. */
export function createAccess({ host = "127.0.0.1", allowHost = [] }: AccessOptions): Access {
  const token = process.env[TOKEN_VARIABLE]?.trim();
  // Skills with full trust, and the programs that they run, would otherwise inherit it.
  delete process.env[TOKEN_VARIABLE];
  const local = isLoopback(host);
  if (!token && (!local || allowHost.length > 0)) {
    const flag = local ? "--allow-host" : `--host ${host}`;
    throw new UsageError(`${flag} lets other machines in, so set ${TOKEN_VARIABLE} to a secret`);
  }
  const names = ["localhost", "127.0.0.1", "::1", host, ...allowHost, ...(local ? [] : ownNames())];
  const allowed = names.map((name) => urlHost(name).toLowerCase());
  const checks = [hostHeaderValidation(allowed), originValidation(allowed)];
  if (token) checks.push(bearerValidation(token));
  return {
    address: host,
    admit: (request, response) => checks.every((check) => check(request, response)),
  };
}

export function urlHost(address: string): string {
  return isIPv6(address) ? `[${address}]` : address;
}

export function errorBody(message: string): string {
  return JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } });
}

function isLoopback(host: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  return isIP(host) ? loopback.check(host, isIPv6(host) ? "ipv6" : "ipv4") : host === "localhost";
}

function ownNames(): string[] {
  const interfaces = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return [hostname(), ...interfaces.map(({ address }) => address)];
}

function bearerValidation(token: string): Access["admit"] {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  const expected = digest(token);
  return (request, response) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
    if (timingSafeEqual(digest(given), expected)) return true;
    response
      .writeHead(401, { "WWW-Authenticate": "Bearer", "Content-Type": "application/json" })
      .end(errorBody("Send the server's token as 'Authorization: Bearer <token>'"));
    return false;
  };
}

import type { ProxyOptions } from "@luaskills-ts/installer";

export function proxySettings(): ProxyOptions {
  const { env } = process;
  return {
    http: env.http_proxy || env.HTTP_PROXY,
    https: env.https_proxy || env.HTTPS_PROXY,
    bypass: env.no_proxy || env.NO_PROXY,
  };
}

export function controllerToken(): string | undefined {
  return process.env.LUASKILLS_CONTROLLER_TOKEN || undefined;
}

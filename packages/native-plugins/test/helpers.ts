import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPluginRegistry } from "@luaskills-ts/native-plugins";
import { afterAll, expect, onTestFinished, vi } from "vitest";

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "plugins 插件 ")));
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A registry that lasts as long as the test, with what it logged and what was injected. */
export function open({ services = {}, ...options } = {}) {
  const logs = [];
  const injected = [];
  const registry = createPluginRegistry({
    log: (_, message) => logs.push(message),
    services: { inject: (injection) => void injected.push(injection), ...services },
    ...options,
  });
  onTestFinished(() => registry.dispose());
  return { registry, logs, injected };
}

export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 60_000, interval: 10 });

export const failure = (code, text = "") => ({ code, message: expect.stringContaining(text) });

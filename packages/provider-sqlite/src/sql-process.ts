import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { fileURLToPath } from "node:url";
import { LuaSkillsError } from "@luaskills-ts/core";
import type { ResolvedOptions } from "./options.js";
import {
  CHANNEL_FD,
  decodeReply,
  encodeJob,
  FrameCollector,
  type Job,
  OUT_OF_MEMORY,
  type Reply,
} from "./protocol.js";

export const CHILD_PATH = fileURLToPath(new URL("./child.js", import.meta.url));
const STDERR_KEPT = 2000;

export interface ProcessEvents {
  /** The first reply is empty, and says that the process is ready. */
  onReply(reply: Reply): void;
  onExit(error: LuaSkillsError): void;
}

/** A child process that runs one job at a time. Killing it is the only way to stop SQLite. */
export class SqlProcess {
  readonly exited: Promise<void>;
  readonly #child: ChildProcess;
  /** Missing when the system is out of descriptors; `close` still follows. */
  readonly #channel?: Socket;

  constructor(options: ResolvedOptions, events: ProcessEvents) {
    // The host's own flags, such as --inspect and --import, would only slow the child down.
    const { NODE_OPTIONS: _flags, NODE_EXTRA_CA_CERTS: _certificates, ...env } = process.env;
    const child = spawn(process.execPath, [CHILD_PATH, `${process.pid}`, JSON.stringify(options)], {
      env: { ...env, ELECTRON_RUN_AS_NODE: "1" },
      // Ctrl-C is the host's to handle. Windows ends a child with its parent unless it is detached.
      detached: process.platform !== "win32",
      windowsHide: true,
      stdio: ["ignore", "ignore", "pipe", "pipe"],
    });
    this.#child = child;
    this.#channel = child.stdio?.[CHANNEL_FD] as Socket | undefined;
    let stderr = "";
    const frames = new FrameCollector();
    this.exited = new Promise((resolve) => {
      child.on("close", (code, signal) => {
        events.onExit(exitError(stderr, signal ?? `status ${code}`, options));
        resolve();
      });
    });
    child.on("error", (error) => {
      stderr = error.message;
    });
    this.#channel?.on("error", () => child.kill("SIGKILL"));
    child.stderr?.on("data", (data) => {
      stderr = (stderr + data).slice(0, STDERR_KEPT);
    });
    this.#channel?.on("data", (data: Buffer) => {
      for (const frame of frames.add(data)) if (!child.killed) events.onReply(decodeReply(frame));
    });
    this.#setReferenced("unref");
  }

  send(job: Job): void {
    for (const frame of encodeJob(job)) this.#channel?.write(frame);
  }

  /** Lets the process close its databases. */
  end(): void {
    this.#setReferenced("ref");
    this.#channel?.end();
  }

  kill(): void {
    this.#setReferenced("ref");
    this.#child.kill("SIGKILL");
  }

  #setReferenced(method: "ref" | "unref"): void {
    this.#child[method]();
    for (const stream of this.#child.stdio ?? []) (stream as Socket | null)?.[method]();
  }
}

function exitError(stderr: string, how: string, { memoryBytes }: ResolvedOptions): LuaSkillsError {
  return stderr.includes(OUT_OF_MEMORY)
    ? new LuaSkillsError("memory_limit", `SQLite needed more than ${memoryBytes} bytes of memory`)
    : new LuaSkillsError("crashed", `The SQLite process ended (${how}) ${stderr}`.trim());
}

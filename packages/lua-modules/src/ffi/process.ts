import { type ChildProcess, fork } from "node:child_process";
import type { Socket } from "node:net";
import { LuaSkillsError } from "@luaskills-ts/core";
import { type ChildReply, type ChildRequest, LIFELINE_FD } from "./protocol.js";

const STDERR_TAIL = 1000;

export interface Launch {
  readonly nodePath: string;
  readonly childUrl: URL;
}

/** One child that runs native code, a request at a time. */
export class NativeProcess {
  readonly id: number;
  /** Resolves to how the process ended. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  #alive = true;
  #stderr = "";
  #settle: ((outcome: ChildReply | string) => void) | undefined;

  constructor(id: number, { nodePath, childUrl }: Launch, cwd: string) {
    this.id = id;
    const child = fork(childUrl, {
      cwd,
      execPath: nodePath,
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc", "pipe"],
    });
    this.#child = child;
    child.stderr?.setEncoding("utf8").on("data", (text) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_TAIL);
    });
    child.on("message", (reply: ChildReply) => this.#settle?.(reply));
    // An idle child must not keep its host running.
    for (const pipe of this.#pipes()) pipe.on("error", () => {}).unref();
    child.channel?.unref();
    this.ended = new Promise<string>((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.on("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((how) => this.#finish(how));
  }

  get alive(): boolean {
    return this.#alive;
  }

  /** Native code cannot be interrupted, so an abort kills the process. */
  async request(request: ChildRequest, what: string, signal: AbortSignal): Promise<ChildReply> {
    const kill = () => void this.kill();
    signal.addEventListener("abort", kill);
    this.#child.ref();
    this.#stderr = "";
    const outcome = await new Promise<ChildReply | string>((resolve) => {
      this.#settle = resolve;
      // A failed send means that the child is gone, which `ended` reports.
      this.#child.send?.(request, () => {});
    });
    this.#settle = undefined;
    this.#child.unref();
    signal.removeEventListener("abort", kill);
    signal.throwIfAborted();
    if (typeof outcome !== "string") return outcome;
    const message = `ffi: the native process ended (${outcome}) during ${what}\n${this.#stderr}`;
    throw new LuaSkillsError("crashed", message.trim());
  }

  kill(): Promise<string> {
    this.#alive = false;
    this.#child.ref();
    this.#child.kill("SIGKILL");
    return this.ended;
  }

  #pipes(): Socket[] {
    const pipes = [this.#child.stderr, this.#child.stdio?.[LIFELINE_FD]];
    return pipes.filter(Boolean) as Socket[];
  }

  #finish(how: string): string {
    this.#alive = false;
    this.#settle?.(how);
    // A grandchild could hold the other ends open.
    for (const pipe of this.#pipes()) pipe.destroy();
    return how;
  }
}

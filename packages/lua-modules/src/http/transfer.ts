import { Writable } from "node:stream";
import { type Guard, LuaSkillsError, type ModuleCallScope } from "@luaskills-ts/core";
import { MAX_TIMER_MS } from "../sleep.js";
import { CurlFailure } from "./failure.js";

/** One `perform`: its signal, and what it has gathered, which Lua gets even after a failure. */
export class Transfer {
  readonly guard: Guard;
  readonly headers: Buffer[] = [];
  readonly chunks: Buffer[] = [];
  status = 0;
  url = "";
  redirects = 0;
  contentType: string | undefined;
  cookies: string | undefined;

  readonly #controller = new AbortController();
  readonly #scope: ModuleCallScope;
  readonly #abort = () => this.#controller.abort(this.#scope.signal.reason);
  #bytes = 0;

  constructor(scope: ModuleCallScope) {
    scope.signal.throwIfAborted();
    scope.signal.addEventListener("abort", this.#abort);
    this.#scope = scope;
    this.guard = scope.guard;
  }

  /** Fires at a timeout, with the call's own signal, and at the end, to close every socket. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get maxBytes(): number {
    return this.#scope.outputBytes;
  }

  /** Fails the whole transfer if `work` is slow. As in libcurl, 0 is no limit. */
  async within<T>(ms: number | undefined, what: string, work: () => Promise<T>): Promise<T> {
    if (!ms || ms > MAX_TIMER_MS) return work();
    const late = new CurlFailure("OPERATION_TIMEDOUT", `${what} took more than ${ms} ms`);
    const timer = setTimeout(() => this.#controller.abort(late), ms);
    return work().finally(() => clearTimeout(timer));
  }

  addHeader(line: string): void {
    this.#count(line.length);
    this.headers.push(Buffer.from(`${line}\r\n`, "latin1"));
  }

  addBody(chunk: Buffer): void {
    this.#count(chunk.length);
    this.chunks.push(chunk);
  }

  /** A stream into the body. */
  sink(): Writable {
    return new Writable({
      write: (chunk: Buffer, _, done) => {
        try {
          this.addBody(chunk);
          done();
        } catch (error) {
          this.#controller.abort(error);
          done(error as Error);
        }
      },
    });
  }

  close(): void {
    this.#scope.signal.removeEventListener("abort", this.#abort);
    this.#controller.abort();
  }

  #count(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes <= this.maxBytes) return;
    const message = `The response is larger than the output limit of ${this.maxBytes} bytes`;
    throw new LuaSkillsError("output_limit", message);
  }
}

import type { ValueObject } from "@luaskills-ts/core";
import type { Encoding } from "../../encodings.js";
import type { Channel } from "../channel.js";
import type { WorkerState } from "../state.js";
import { type Arguments, asName, asPath, asPositive, asText, bind, optional } from "./arguments.js";
import { writtenBytes } from "./io.js";
import { listOf, type StreamName, streamEncodings, streamFields } from "./process-spec.js";

/** The worker's half of a child that lives on the host's thread. */
class SessionHandle {
  readonly #decoders;

  constructor(
    readonly id: number,
    readonly encodings: Record<StreamName, Encoding>,
    private readonly channel: Channel,
  ) {
    this.#decoders = { stdout: encodings.stdout.decoder(), stderr: encodings.stderr.decoder() };
  }

  read(options: ValueObject) {
    const { id, encodings } = this;
    const marker = optional(options, "until_text", asText);
    const reply = this.channel.request("session.read", {
      id,
      timeoutMs: optional(options, "timeout_ms", asPositive) ?? 100,
      maxBytes: optional(options, "max_bytes", asPositive) ?? 65_536,
      until: marker
        ? { stdout: encodings.stdout.encode(marker), stderr: encodings.stderr.encode(marker) }
        : undefined,
    });
    const fields = (stream: "stdout" | "stderr") => {
      const { bytes, dropped, last } = reply[stream];
      const text = this.#decoders[stream](bytes, last);
      return {
        ...streamFields(stream, text, bytes, encodings[stream]),
        [`${stream}_dropped_bytes`]: dropped,
      };
    };
    return { ...fields("stdout"), ...fields("stderr"), timed_out: reply.timedOut };
  }

  close(): void {
    this.channel.notify("session.drop", this.id);
  }
}

/** The functions behind `process.session`. The prelude wraps them as an object, by handle id. */
export function sessionFunctions(state: WorkerState) {
  const { channel } = state;
  const session = ({ values }: Arguments) => {
    const handle = state.current.instance.get(values.number(0));
    if (handle instanceof SessionHandle) return handle;
    throw new Error("not a process session; call its methods with ':'");
  };
  const finish = (args: Arguments, graceMs: number) => {
    const status = channel.request("session.finish", { id: session(args).id, graceMs });
    state.current.instance.markEnded(args.values.number(0) ?? 0);
    return { ...status };
  };
  return bind(state, "process.session", {
    open(args) {
      const spec = args.table(0, "spec");
      const encodings = streamEncodings(spec, state.defaultEncoding);
      const child = {
        program: asName(spec.program, "program"),
        args: optional(spec, "args", listOf(asText)) ?? [],
        shell: false,
        cwd: optional(spec, "cwd", asPath),
        bufferBytes: optional(spec, "buffer_limit_bytes", asPositive) ?? 1024 * 1024,
      };
      return state.openHandle(
        () => new SessionHandle(channel.request("session.open", child), encodings, channel),
      );
    },
    write(args) {
      const { id, encodings } = session(args);
      channel.request("session.write", { id, bytes: writtenBytes(args, encodings.stdin) });
      return true;
    },
    read: (args) => session(args).read(args.options(1)),
    status: (args) => ({ ...channel.request("session.status", session(args).id) }),
    close: (args) => finish(args, optional(args.options(1), "timeout_ms", asPositive) ?? 1000),
    kill: (args) => Boolean(finish(args, 0)),
  });
}

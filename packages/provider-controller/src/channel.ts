import {
  Client,
  connectivityState,
  credentials,
  Metadata,
  type ServiceError,
  status,
} from "@grpc/grpc-js";
import { LuaSkillsError } from "@luaskills-ts/core";
import type { Settings } from "./options.js";
import {
  createService,
  ERROR_CODE_HEADER,
  MAX_REQUEST_BYTES,
  type Method,
  type Outgoing,
  type Request,
  type Response,
  type Rpc,
} from "./protocol/index.js";

export interface Wait {
  readonly seconds: number;
  readonly signal?: AbortSignal;
}

/** One gRPC connection. */
export class Channel {
  readonly #service = createService();
  readonly #metadata = new Metadata();
  readonly #client: Client;

  constructor({ endpoint, token }: Settings) {
    if (token) this.#metadata.set("authorization", `Bearer ${token}`);
    this.#client = new Client(`dns:${endpoint.address}`, credentials.createInsecure(), {
      "grpc.max_send_message_length": MAX_REQUEST_BYTES,
      "grpc.max_receive_message_length": 512 * 2 ** 20,
      "grpc-node.flow_control_window": 4 * 2 ** 20,
      "grpc.enable_http_proxy": 0,
      "grpc.enable_retries": 0,
      "grpc.enable_channelz": 0,
      "grpc.service_config_disable_resolution": 1,
      // The shared pool would hand a new channel the back-off of a daemon that died.
      "grpc.use_local_subchannel_pool": 1,
    });
  }

  get connected(): boolean {
    return this.#client.getChannel().getConnectivityState(false) === connectivityState.READY;
  }

  send<Name extends Rpc>(
    name: Name,
    request: Outgoing<Request<Name>>,
    { seconds, signal }: Wait,
  ): Promise<Response<Name>> {
    const method: Method<Name> = this.#service[name];
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const cancel = () => call.cancel();
      const call = this.#client.makeUnaryRequest(
        method.path,
        method.requestSerialize,
        method.responseDeserialize,
        request,
        this.#metadata,
        { deadline: Date.now() + seconds * 1000 },
        (error, response) => {
          signal?.removeEventListener("abort", cancel);
          if (!error) resolve(response as Response<Name>);
          else reject(signal?.aborted ? signal.reason : toError(error, seconds));
        },
      );
      signal?.addEventListener("abort", cancel);
    });
  }

  close(): void {
    this.#client.close();
  }
}

const CODES: Partial<Record<status, string>> = {
  [status.INVALID_ARGUMENT]: "invalid_argument",
  [status.UNAUTHENTICATED]: "permission_denied",
  [status.DEADLINE_EXCEEDED]: "timeout",
  [status.UNAVAILABLE]: "unavailable",
  [status.CANCELLED]: "unavailable",
};

function toError(error: ServiceError, seconds: number): LuaSkillsError<string> {
  const [sent] = error.metadata.get(ERROR_CODE_HEADER);
  const code = sent?.toString() ?? CODES[error.code] ?? "database_error";
  const late = error.code === status.DEADLINE_EXCEEDED;
  const detail = late ? `no answer within ${seconds} s` : error.details;
  const unsure =
    !sent && (late || code === "unavailable") ? "; a write may or may not have been applied" : "";
  const message = `space controller request failed: ${detail}${unsure}`;
  return new LuaSkillsError(code, message, { cause: error });
}

export {
  CALLBACK_NAMES,
  type Callback,
  type CallbackName,
  type Envelope,
  type Failure,
  type Ffi,
  type FfiCallOptions,
  type FfiOptions,
} from "./api.js";
export { envelopeToJson, toFailure } from "./envelope.js";
export { createFfi } from "./ffi.js";
export { parseJson, stringifyJson } from "./json.js";
export { ffiSchemas, type OperationSchemas } from "./json-schemas.js";
export { PendingCallbacks } from "./pending.js";
export { type RpcOptions, serveRpc } from "./rpc.js";

export { createCallbackProvider } from "./provider.js";
export type {
  CallbackProviderOptions,
  CallbackRequest,
  JsonCallback,
  LanceDbReply,
  StandardCallback,
} from "./transports.js";

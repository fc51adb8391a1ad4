export { createCallbackProvider } from "./provider.js";
export type {
  CallbackOptions,
  CallbackRequest,
  JsonCallback,
  LanceDbReply,
  StandardCallback,
} from "./transports.js";

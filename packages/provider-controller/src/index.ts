export type { ControllerProviderOptions } from "./options.js";
export { createControllerProvider } from "./provider.js";

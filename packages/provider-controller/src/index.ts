export type { ControllerOptions } from "./options.js";
export { createControllerProvider } from "./provider.js";

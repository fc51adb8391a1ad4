export type { ConnectionSettings, SqliteLimits, SqliteProviderOptions } from "./options.js";
export { createSqliteProvider } from "./provider.js";

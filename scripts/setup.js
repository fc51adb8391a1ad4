import { build, install, installSqlite } from "./steps.js";

await install();
await Promise.all([build(), installSqlite()]);

import { build } from "../../tsup.base.ts";

export default build(
  { index: "src/index.ts", sqlite: "src/sqlite/index.ts", lancedb: "src/lancedb/index.ts" },
  ["index", "sqlite", "lancedb"],
);

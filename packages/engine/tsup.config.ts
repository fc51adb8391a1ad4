import { build } from "../../tsup.base.ts";

export default build(
  { index: "src/index.ts", thread: "src/thread/index.ts", worker: "src/worker/main.ts" },
  ["index", "thread"],
);

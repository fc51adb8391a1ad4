import { build } from "../../tsup.base.ts";

export default build({ main: "src/main.ts", "early-thread": "src/early-thread.ts" });

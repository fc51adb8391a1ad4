import { createRequire } from "node:module";
import type * as Arrow from "apache-arrow";

export type { Arrow };

/** LanceDB loads Arrow's CommonJS build, whose types the ES module build does not recognise. */
export const arrow: typeof Arrow = createRequire(import.meta.url)("apache-arrow");

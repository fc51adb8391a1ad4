import { once } from "node:events";
import { constants } from "node:os";
import { EXIT } from "./output.js";

const controller = new AbortController();

/** Fires on SIGINT, SIGTERM and SIGHUP, and when nobody reads stdout any more. */
export const stopSignal: AbortSignal = controller.signal;

export function watchForStop(): void {
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // Once only, so that a second signal ends a shutdown that hangs.
    process.once(name, () => {
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
    });
  }
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") {
      process.stderr.write(`error: cannot write the output: ${error.message}\n`);
      process.exitCode = EXIT.failure;
    }
    controller.abort();
  });
  process.stderr.on("error", () => {});
}

export async function stopped(): Promise<void> {
  if (!stopSignal.aborted) await once(stopSignal, "abort");
}

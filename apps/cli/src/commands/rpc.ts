import { serveRpc } from "@luaskills-ts/ffi";
import { stderrLogger } from "../host.js";
import type { GlobalOptions } from "../options.js";
import { stopSignal } from "../stop.js";

/** The client creates engines and names their roots, so only `--verbose` plays a part. */
export function rpc(options: GlobalOptions): Promise<void> {
  const { stdin: input, stdout: output } = process;
  return serveRpc({ input, output, signal: stopSignal, log: stderrLogger(options) });
}

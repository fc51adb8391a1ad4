import { serveRpc } from "@luaskills-ts/ffi";
import { stopSignal } from "../stop.js";

/** The client creates engines and names their roots, so the global options play no part. */
export function rpc(): Promise<void> {
  return serveRpc({ input: process.stdin, output: process.stdout, signal: stopSignal });
}

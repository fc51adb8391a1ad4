import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import type { ModuleService } from "@luaskills-ts/core";
import { parseUrl, requireHttp } from "./address.js";
import { asFailure, CurlFailure, failingAs } from "./failure.js";
import { readableFile } from "./files.js";
import { fetchHttp } from "./http.js";
import { type CurlRequest, parseRequest } from "./request.js";
import { Transfer } from "./transfer.js";

/** Serves `lcurl` and `socket.http`. */
export const perform: ModuleService = async (input, scope) => {
  const started = performance.now();
  const transfer = new Transfer(scope);
  let failure: CurlFailure | undefined;
  try {
    const request = parseRequest(input);
    await transfer.within(request.timeout_ms, "the transfer", () => fetchAny(request, transfer));
  } catch (error) {
    scope.signal.throwIfAborted();
    // Once the signal has fired, any other error is only an effect of that.
    const cause = asFailure(transfer.signal.reason ?? error, "RECV_ERROR");
    if (!(cause instanceof CurlFailure)) throw cause;
    failure = cause;
  } finally {
    transfer.close();
  }
  return {
    error: failure?.kind,
    detail: failure?.message,
    // Copies, since a pooled Buffer would take its whole pool to the worker.
    headers: transfer.headers.map((line) => Uint8Array.from(line)),
    body: new Uint8Array(Buffer.concat(transfer.chunks)),
    cookielist: transfer.cookies,
    response_code: transfer.status,
    effective_url: transfer.url,
    content_type: transfer.contentType,
    redirect_count: transfer.redirects,
    total_time: (performance.now() - started) / 1000,
  };
};

async function fetchAny(request: CurlRequest, transfer: Transfer): Promise<void> {
  const url = parseUrl(request.url ?? "");
  transfer.url = url.href;
  if (url.protocol === "file:") return fetchFile(url, request, transfer);
  if (/^ftps?:$/.test(url.protocol)) {
    return (await import("./ftp.js")).fetchFtp(url, request, transfer);
  }
  return fetchHttp(requireHttp(url, "the scheme"), request, transfer);
}

function fetchFile(url: URL, request: CurlRequest, transfer: Transfer): Promise<void> {
  return failingAs("FILE_COULDNT_READ_FILE", async () => {
    const { path, size } = await readableFile(transfer.guard, fileURLToPath(url));
    if (request.mode === "head") return transfer.addHeader(`Content-Length: ${size}`);
    await pipeline(createReadStream(path), transfer.sink(), { signal: transfer.signal });
  });
}

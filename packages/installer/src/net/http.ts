import { setTimeout as sleep } from "node:timers/promises";
import type { Dispatcher } from "undici";
import type { Settings } from "../context.js";
import { failure } from "../errors.js";
import { connectionError, createAgent } from "./agent.js";
import { retryDelay, statusError, Transient } from "./status.js";
import { httpUrl, shown } from "./url.js";

const MAX_REDIRECTS = 10;
const MAX_TEXT_BYTES = 8 * 1024 * 1024;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface HttpRequest {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Sent until a redirect leaves the origin of `url`. */
  readonly token?: string;
  /** Throws to refuse a URL, be it the first or a redirect. */
  readonly check?: (url: URL) => void;
}

type Consume<T> = (body: AsyncIterable<Buffer>, totalBytes: number | null) => Promise<T>;

/** The GET requests of one operation. */
export class Http {
  readonly #settings: Settings;
  readonly #signal: AbortSignal;
  #agent: Promise<Dispatcher> | undefined;

  constructor(settings: Settings, signal: AbortSignal) {
    this.#settings = settings;
    this.#signal = signal;
  }

  /** Throws unless the host allows the request. A cache hit must pass this too. */
  permit({ url, check }: HttpRequest): URL {
    const parsed = httpUrl(url);
    if (this.#settings.allowNetworkDownload === false) {
      throw failure("refused_by_policy", `network downloads are off, and ${shown(parsed)} is one`);
    }
    check?.(parsed);
    return parsed;
  }

  async text(request: HttpRequest): Promise<string> {
    return this.get(request, MAX_TEXT_BYTES, async (body) => {
      const chunks: Buffer[] = [];
      for await (const chunk of body) chunks.push(chunk);
      return new TextDecoder().decode(Buffer.concat(chunks));
    });
  }

  /** `consume` starts afresh on each try. */
  async get<T>(request: HttpRequest, maxBytes: number, consume: Consume<T>): Promise<T> {
    const url = this.permit(request);
    for (let attempt = 0; ; attempt++) {
      try {
        const { headers, body } = await this.#follow(url, request);
        const total = headers["content-length"] ? Number(headers["content-length"]) : null;
        return await consume(bounded(body, total, maxBytes, url), total);
      } catch (error) {
        this.#signal.throwIfAborted();
        if (!(error instanceof Transient)) throw error;
        if (attempt >= this.#settings.limits.retries) throw error.cause;
        await sleep(error.delayMs ?? 250 * 2 ** attempt, undefined, { signal: this.#signal });
      }
    }
  }

  async close(): Promise<void> {
    await (await this.#agent?.catch(() => undefined))?.destroy();
  }

  async #follow(first: URL, request: HttpRequest): Promise<Dispatcher.ResponseData> {
    let url = first;
    let token = request.token;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await this.#send(url, {
        "user-agent": "luaskills/0.1.0",
        ...request.headers,
        ...(token && { authorization: `Bearer ${token}` }),
      });
      const { statusCode, headers, body } = response;
      if (statusCode === 200) return response;
      await body.dump();
      if (!REDIRECTS.has(statusCode) || typeof headers.location !== "string") {
        const error = statusError(url, response, Boolean(token));
        const retry = retryDelay(response);
        throw retry ? new Transient(error, retry.delayMs) : error;
      }
      const next = httpUrl(headers.location, url);
      if (url.protocol === "https:" && next.protocol === "http:") {
        throw failure("network_error", `${shown(url)} redirects to plain HTTP: ${shown(next)}`);
      }
      request.check?.(next);
      if (next.origin !== first.origin) token = undefined;
      url = next;
    }
    throw failure("network_error", `${shown(first)} redirects more than ${MAX_REDIRECTS} times`);
  }

  async #send(url: URL, headers: Record<string, string>): Promise<Dispatcher.ResponseData> {
    this.#agent ??= createAgent(this.#settings, this.#signal);
    const agent = await this.#agent;
    const target = { origin: url.origin, path: url.pathname + url.search };
    try {
      return await agent.request({ ...target, method: "GET", headers, signal: this.#signal });
    } catch (error) {
      throw connectionError(error, `cannot reach ${shown(url)}`);
    }
  }
}

async function* bounded(
  body: AsyncIterable<Buffer>,
  total: number | null,
  maxBytes: number,
  url: URL,
): AsyncGenerator<Buffer> {
  let received = 0;
  try {
    for await (const chunk of body) {
      received += chunk.length;
      if (Math.max(received, total ?? 0) > maxBytes) break;
      yield chunk;
    }
  } catch (error) {
    throw connectionError(error, `the download of ${shown(url)} broke off after ${received} bytes`);
  }
  if (Math.max(received, total ?? 0) > maxBytes) {
    throw failure("download_limit", `${shown(url)} is over the limit of ${maxBytes} bytes`);
  }
}

import type { Dispatcher } from "undici";
import { failure } from "../errors.js";
import { shown } from "./url.js";

/** A longer `Retry-After` is reported instead of waited out. */
const MAX_RETRY_AFTER_SECS = 5;

type Answer = Pick<Dispatcher.ResponseData, "statusCode" | "headers">;

/** Wraps a failure that another try may get past. */
export class Transient extends Error {
  readonly delayMs: number | undefined;

  constructor(cause: Error, delayMs?: number) {
    super(cause.message, { cause });
    this.delayMs = delayMs;
  }
}

/** Undefined if another try is pointless, or would come sooner than the server allows. */
export function retryDelay(answer: Answer): { readonly delayMs?: number } | undefined {
  const seconds = Number(answer.headers["retry-after"]);
  if (answer.statusCode < 500 && !isRateLimit(answer)) return undefined;
  if (Number.isNaN(seconds)) return answer.statusCode >= 500 ? {} : undefined;
  return seconds <= MAX_RETRY_AFTER_SECS ? { delayMs: seconds * 1000 } : undefined;
}

export function statusError(url: URL, answer: Answer, sentToken: boolean): Error {
  const { statusCode, headers } = answer;
  const what = `${shown(url)} answered HTTP ${statusCode}`;
  if (isRateLimit(answer)) {
    const github = "x-ratelimit-remaining" in headers && !sentToken;
    const advice = github ? ", or use a GitHub token (GITHUB_TOKEN), which has a higher limit" : "";
    return failure(
      "rate_limited",
      `${what}: rate limit reached. Try again ${when(answer)}${advice}`,
    );
  }
  if (statusCode === 404) return failure("not_found", `${what} (not found)`);
  const rejected = sentToken && (statusCode === 401 || statusCode === 403);
  const advice = rejected ? ": the GitHub token was rejected. Renew it, or go without one" : "";
  return failure("network_error", what + advice);
}

/** GitHub reports both of its rate limits as either 403 or 429. */
function isRateLimit({ statusCode, headers }: Answer): boolean {
  const limited = headers["x-ratelimit-remaining"] === "0" || "retry-after" in headers;
  return statusCode === 429 || (statusCode === 403 && limited);
}

function when({ headers }: Answer): string {
  const seconds = Number(headers["retry-after"]);
  if (seconds >= 0) return `in ${seconds} seconds`;
  const reset = new Date(Number(headers["x-ratelimit-reset"]) * 1000);
  const exhausted = headers["x-ratelimit-remaining"] === "0" && !Number.isNaN(reset.getTime());
  return exhausted ? `after ${reset.toISOString().replace(".000", "")}` : "in a minute";
}

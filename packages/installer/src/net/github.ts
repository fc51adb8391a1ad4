import * as z from "zod/mini";
import type { Settings } from "../context.js";
import { failure, hasCode } from "../errors.js";
import { filled, list, mapping, parseShape, text } from "../shape.js";
import type { Transfer } from "./download.js";
import type { HttpRequest } from "./http.js";
import { httpUrl, withoutEndSlash } from "./url.js";

const SITE = /^https?:\/\/github\.com(?=\/)/i;

const releaseSchema = mapping({
  tag_name: filled,
  assets: list(mapping({ name: text, browser_download_url: text, url: z.nullish(text) })),
});
export type GithubRelease = z.infer<typeof releaseSchema>;

/** `owner/repo`, from that or from the repository's URL. */
export function parseRepo(source: string): string {
  const repo = withoutEndSlash(source).replace(SITE, "").replace(/^\//, "");
  if (/^[\w-][\w.-]*\/(?!\.\.?$)[\w.-]+$/.test(repo)) return repo;
  throw failure("invalid_source", `'${source}' is not a GitHub repository; write it as owner/repo`);
}

export function withoutV(tag: string): string {
  return tag.replace(/^v/, "");
}

/** The release with the tag `version` or `v<version>`, or without a version the latest. */
export async function findRelease(
  transfer: Transfer,
  repo: string,
  version?: string,
): Promise<GithubRelease> {
  const { settings } = transfer.context;
  const tags = version === undefined ? [] : [...new Set([version, `v${withoutV(version)}`])];
  const paths = tags.length > 0 ? tags.map((tag) => `tags/${encodeURIComponent(tag)}`) : ["latest"];
  for (const path of paths) {
    try {
      return await readRelease(transfer, `${apiUrl(settings)}/repos/${repo}/releases/${path}`);
    } catch (error) {
      if (!hasCode(error, "not_found")) throw error;
    }
  }
  const wanted = tags.length > 0 ? `release tagged ${tags.join(" or ")}` : "published release";
  const access = settings.githubToken
    ? "that the token may read the repository"
    : "use a GitHub token (GITHUB_TOKEN) if the repository is private";
  throw failure(
    "not_found",
    `${repo} has no ${wanted}, or does not exist (HTTP 404). Check the spelling, and ${access}`,
  );
}

export async function readRelease(transfer: Transfer, url: string): Promise<GithubRelease> {
  const body = await transfer.http.text({
    url,
    headers: { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" },
    token: tokenFor(transfer.context.settings, url),
  });
  return parseShape(releaseSchema, { value: parseJson(body, url) }, url, "invalid_source");
}

function parseJson(body: string, url: string): unknown {
  try {
    return JSON.parse(body);
  } catch (cause) {
    throw failure("invalid_source", `${url} did not answer with a release in JSON`, { cause });
  }
}

export function assetRequest(
  settings: Settings,
  release: GithubRelease,
  name: string,
): HttpRequest {
  const asset = release.assets.find((candidate) => candidate.name === name);
  if (!asset) {
    const names = release.assets.slice(0, 10).map((other) => other.name);
    const others = names.length > 0 ? `it has ${names.join(", ")}` : "it has none";
    throw failure("not_found", `release ${release.tag_name} has no asset ${name} (${others})`);
  }
  const { githubUrl } = settings;
  if (githubUrl) {
    return { url: asset.browser_download_url.replace(SITE, () => withoutEndSlash(githubUrl)) };
  }
  // A private repository's assets are served only through the API.
  const token = asset.url ? tokenFor(settings, asset.url) : undefined;
  return token && asset.url
    ? { url: asset.url, token, headers: { accept: "application/octet-stream" } }
    : { url: asset.browser_download_url };
}

function apiUrl({ githubApiUrl }: Settings): string {
  return withoutEndSlash(githubApiUrl || "https://api.github.com");
}

function tokenFor(settings: Settings, url: string): string | undefined {
  const own = httpUrl(url).origin === httpUrl(apiUrl(settings)).origin;
  return own ? settings.githubToken : undefined;
}

import { expect, test } from "vitest";
import { sha256, skillFiles, zip } from "./support/archives.ts";
import { failureOf, startHost, writeFiles } from "./support/host.ts";
import { cutOff, redirect, startServer } from "./support/server.ts";

const SOURCE = { source: "acme/demo" };
const LATEST = "/repos/acme/demo/releases/latest";
const answer = (status, headers) => (_, response) => response.writeHead(status, headers).end();

async function withRelease(options) {
  const host = await startHost(options);
  return { ...host, asset: host.server.publish("demo", "1.0.0", skillFiles("1.0.0")) };
}

/** Serves `first` once, and after that what the route had. */
function once({ routes }, path, first) {
  const usual = routes.get(path);
  routes.set(path, (request, response) => {
    routes.set(path, usual);
    first(request, response);
  });
}

test("the token goes to the API, and never follows a redirect to another host", async () => {
  const { server, installer, asset } = await withRelease({ githubToken: "secret" });
  const storage = await startServer();
  const release = JSON.parse(server.routes.get(LATEST));
  release.assets[0].url = `${server.url}/assets/1`;
  server.routes.set(LATEST, redirect("/renamed"));
  server.routes.set("/renamed", JSON.stringify(release));
  server.routes.set("/assets/1", redirect(`${storage.url}/signed`));
  storage.routes.set("/signed", redirect(server.url + asset.path));
  await installer.install(SOURCE);
  const authorised = server.requests.filter(
    ({ headers }) => headers.authorization === "Bearer secret",
  );
  expect(authorised.map(({ url }) => url)).toEqual([LATEST, "/renamed", "/assets/1"]);
  expect(authorised[2].headers.accept).toBe("application/octet-stream");
  expect(storage.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each([
  [answer(404), /not_found.*acme\/demo has no published release.*GITHUB_TOKEN/],
  [
    answer(403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1800000000" }),
    /rate_limited.*after 2027-01-15T08:00:00Z, or use a GitHub token/,
  ],
  [answer(429, { "retry-after": "60" }), /rate_limited.*in 60 seconds/],
  [answer(403), /network_error.*HTTP 403/],
  [redirect("file:///demo.zip"), /not an http or https URL/],
  ["<html>", /did not answer with a release in JSON/],
  ['{"tag_name":"v1.0.0","assets":[]}', /has no asset demo-v1.0.0-skill.zip/],
])("an answer that another try cannot fix is explained at once (%#)", async (route, message) => {
  const { server, installer } = await startHost({ limits: { retries: 2 } });
  server.routes.set(LATEST, route);
  expect(await failureOf(installer.install(SOURCE))).toMatch(message);
  expect(server.hits(LATEST)).toBe(1);
});

test("passing faults are retried", async () => {
  const { server, installer, asset, run } = await withRelease({ limits: { retries: 2 } });
  once(server, LATEST, answer(403, { "retry-after": "0" }));
  once(server, LATEST, answer(502));
  once(server, asset.path, (_, response) => response.end("damaged on the way"));
  once(server, asset.path, cutOff(asset.bytes));
  await installer.install(SOURCE);
  expect(await run()).toBe("1.0.0");
});

test("retries, redirects, silence and size are bounded", async () => {
  const limits = { retries: 1, downloadBytes: 100 };
  const { server, installer, base } = await withRelease({ limits });
  expect(await failureOf(installer.install(SOURCE))).toMatch(/download_limit.*100 bytes/);
  server.requests.length = 0;
  server.routes.set(LATEST, answer(503));
  expect(await failureOf(installer.install(SOURCE))).toMatch(/HTTP 503/);
  expect(server.hits(LATEST)).toBe(2);
  server.routes.set(LATEST, redirect(LATEST));
  expect(await failureOf(installer.install(SOURCE))).toMatch(/redirects more than 10 times/);
  server.routes.set(LATEST, () => {});
  const impatient = await startHost({ base, server, limits: { idleTimeoutMs: 50 } });
  expect(await failureOf(impatient.installer.install(SOURCE))).toMatch(/timeout.*stayed silent/);
});

test("the cache is used only when its file is right, and only when downloads are on", async () => {
  const { server, installer, asset, base, user } = await withRelease();
  writeFiles(user("temp/downloads"), { "skill-demo-1.0.0.zip": "stale" });
  for (let round = 0; round < 2; round++) {
    await installer.install(SOURCE);
    await installer.uninstall({ skillId: "demo" });
  }
  expect(server.hits(asset.path)).toBe(1);
  const offline = await startHost({ base, server, allowNetworkDownload: false });
  expect(await failureOf(offline.installer.install(SOURCE))).toMatch(/downloads are off/);
});

test("a URL source needs the host's consent and a checksum", async () => {
  const { server, installer, asset, run } = await withRelease({ allowUrlInstall: true });
  const from = (path) => ({ source: server.url + path, sourceType: "url" });
  const strict = await startHost({ server });
  expect(await failureOf(strict.installer.install(from(asset.path)))).toMatch(/refused_by_policy/);
  await installer.install(from(asset.path));
  expect(await failureOf(installer.update({ skillId: "demo" }))).toMatch(/came from a URL/);

  const next = zip(skillFiles("2.0.0"));
  server.routes.set("/next.zip", next);
  const update = (path) => installer.update({ skillId: "demo", from: from(path) });
  expect(await failureOf(update("/next.zip"))).toMatch(/has no checksum/);
  expect(await failureOf(update(`/next.zip#sha256=${"0".repeat(64)}`))).toMatch(
    /checksum_mismatch/,
  );
  await update(`/next.zip#sha256=${sha256(next)}`);
  expect(await run()).toBe("2.0.0");
});

function serveManifest(server, path, version, zipPath = `/skills/${version}.zip`) {
  const bytes = zip(skillFiles(version), "demo/");
  const archive = { archive_type: "zip", url: server.url + zipPath, sha256: sha256(bytes) };
  server.routes.set(zipPath, bytes);
  server.routes.set(path, JSON.stringify({ skill_id: "demo", version, archive }));
}

test("a hub skill installs and updates", async () => {
  const server = await startServer();
  const { installer, run } = await startHost({ server, hubUrl: `${server.url}/` });
  const latest = "/api/v1/skills/demo/resolve?version=latest";
  serveManifest(server, latest, "1.0.0");
  await installer.install({ skillId: "demo", sourceType: "official_hub" });
  serveManifest(server, latest, "2.0.0");
  expect(await installer.update({ skillId: "demo" })).toMatchObject({ sourceLocator: "demo" });
  expect(await run()).toBe("2.0.0");
});

test("a private source needs system authority, and every URL on the allowlist", async () => {
  const server = await startServer();
  const privateSourceAllowlist = [`${server.url}/Skills/`];
  const { installer, run } = await startHost({ server, privateSourceAllowlist });
  const request = { skillId: "demo", sourceType: "private_url_manifest", authority: "system" };
  const install = (path, more) =>
    installer.install({ ...request, source: server.url + path, ...more });
  serveManifest(server, "/skills/demo.json", "1.0.0");
  serveManifest(server, "/skills/leaky.json", "1.0.0", "/elsewhere.zip");
  server.routes.set("/skills/moved.json", redirect("/elsewhere.json"));
  for (const path of [
    "/skills-2/a",
    "/skills/../a",
    "/skills/..%2Fa",
    "/skills/leaky.json",
    "/skills/moved.json",
  ]) {
    expect(await failureOf(install(path))).toMatch(/not on the private source allowlist/);
  }
  expect(server.requests.map(({ url }) => url)).toEqual([
    "/skills/leaky.json",
    "/skills/moved.json",
  ]);
  const delegated = install("/skills/demo.json", { authority: "delegated_tool" });
  expect(await failureOf(delegated)).toMatch(/needs system authority/);
  await install("/skills/demo.json");
  serveManifest(server, "/skills/demo.json", "2.0.0");
  await installer.update(request);
  expect(await run()).toBe("2.0.0");
});

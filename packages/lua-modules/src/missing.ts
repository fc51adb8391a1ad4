import { LuaSkillsError } from "@luaskills-ts/core";
import type { ModuleBuilder } from "./binding.js";

const OPENSSL = `auxlib bignum cipher des digest hmac kdf ocsp.basic ocsp.response pkcs12 pkey pubkey
  rand ssl ssl.context x509 x509.altname x509.chain x509.crl x509.csr x509.extension x509.name
  x509.store x509.verify_param`;
const SOCKET = "core ftp headers mbox serial smtp tp unix";
const within = (parent: string, names: string) =>
  names.split(/\s+/).map((name) => `${parent}.${name}`);

/** Modules that the reference bundles and we do not, after the advice that their error gives. */
const GROUPS: readonly (readonly [advice: string, ...names: string[]])[] = [
  ["use lcurl or lcurl.safe", "cURL", "cURL.safe", "cURL.utils"],
  ["lcurl and socket.http both speak HTTPS", "ssl", "ssl.https"],
  ["use socket.http or lcurl", ...within("socket", SOCKET)],
  ["use Lua's patterns", "rex_pcre2"],
  [
    "put a pure Lua module on package.path",
    ...["cjson.util", "lyaml", "mime", "mime.core", "openssl", "serpent", "toml", "yaml", "zlib"],
    ...within("openssl", OPENSSL),
  ],
];

const ON_PATH = "local ok, file = pcall(package.searchpath, ..., package.path) return ok and file";

function missing(name: string, advice: string): ModuleBuilder {
  return (vm) => {
    // A Lua file of that name must still load, and `require` asks us first.
    const search = vm.load(ON_PATH, "=require");
    const onPath = vm.call(search, [name], (results) => results.truthy(0));
    vm.release(search);
    if (onPath) return undefined;
    throw new LuaSkillsError("unavailable", `module '${name}' is not supported; ${advice}`);
  };
}

export const missingModules = Object.fromEntries(
  GROUPS.flatMap(([advice, ...names]) => names.map((name) => [name, missing(name, advice)])),
);

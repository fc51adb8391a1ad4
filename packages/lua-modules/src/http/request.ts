import { formatPath, type Value } from "@luaskills-ts/core";
import * as z from "zod/mini";
import { CurlFailure } from "./failure.js";

const bytes = z.pipe(
  z.union([z.string(), z.instanceof(Uint8Array)]),
  z.transform((value) => Buffer.from(value)),
);
/** Text for a header, one character for each byte, which is how Node writes it. */
const line = z.pipe(
  z.pipe(
    bytes,
    z.transform((value) => value.toString("latin1")),
  ),
  z.string().check(z.regex(/^[\t\x20-\x7e\x80-\xff]*$/)),
);
const text = z.optional(z.string().check(z.regex(/^\P{Cc}*$/u)));
const flag = z.optional(z.boolean());
const milliseconds = z.optional(z.number().check(z.minimum(0)));

const part = z.object({
  name: z.string(),
  filename: z.optional(z.string()),
  type: z.optional(line),
  headers: z.optional(z.array(line)),
  data: z.optional(bytes),
  path: text,
});

/** The keys are libcurl's options. A skill can send anything here, whatever the Lua half checks. */
const request = z.object({
  url: text,
  mode: z.enum(["get", "head", "post", "form"]),
  customrequest: z.optional(z.string().check(z.regex(/^[\w!#$%&'*+.^`|~-]+$/))),
  httpheader: z.optional(z.array(line)),
  postfields: z.optional(bytes),
  httppost: z.optional(z.array(part)),
  useragent: z.optional(line),
  referer: z.optional(line),
  accept_encoding: z.optional(line),
  userpwd: z.optional(bytes),
  cookie: z.optional(line),
  cookiefile: text,
  cookiejar: text,
  /** What the handle's earlier transfers left in its jar. */
  cookielist: z.optional(z.string()),
  followlocation: flag,
  maxredirs: z.optional(z.number()),
  failonerror: flag,
  timeout_ms: milliseconds,
  connecttimeout_ms: milliseconds,
  ssl_verifypeer: flag,
  ssl_verifyhost: flag,
  cainfo: text,
  capath: text,
  sslcert: text,
  sslkey: text,
  keypasswd: text,
  proxy: text,
  proxyuserpwd: z.optional(bytes),
  proxy_ssl_verifypeer: flag,
  proxy_ssl_verifyhost: flag,
  proxy_cainfo: text,
  proxy_capath: text,
  proxy_sslcert: text,
  proxy_sslkey: text,
});

export type CurlRequest = z.output<typeof request>;
export type FormPart = z.output<typeof part>;

export function parseRequest(input: Value): CurlRequest {
  const parsed = request.safeParse(input);
  if (parsed.success) return parsed.data;
  const { path = [], code } = parsed.error.issues[0] ?? {};
  const fault = code === "invalid_format" ? "holds a forbidden character" : "has a bad value";
  const lua = path.map((key) => (typeof key === "number" ? key + 1 : String(key)));
  throw new CurlFailure("BAD_FUNCTION_ARGUMENT", `the option '${formatPath(lua)}' ${fault}`);
}

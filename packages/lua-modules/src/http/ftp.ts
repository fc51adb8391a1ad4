import { Client, FTPError } from "basic-ftp";
import { permittedEndpoint, unescapeBytes, userInfo } from "./address.js";
import { CurlFailure } from "./failure.js";
import type { CurlRequest } from "./request.js";
import { tlsOptions } from "./tls.js";
import type { Transfer } from "./transfer.js";

/** Downloads a file, or lists the folder of a URL that ends in `/`. */
export async function fetchFtp(url: URL, request: CurlRequest, transfer: Transfer): Promise<void> {
  const { path, user, password } = target(url, request);
  const { host, port } = permittedEndpoint(url, transfer.guard);
  const tls = url.protocol === "ftps:" && (await tlsOptions(request, "", host, transfer.guard));
  // Data comes only from the address of the control connection, whatever the server names.
  const client = new Client(0, {
    allowSeparateTransferHost: false,
    maxListingBytes: transfer.maxBytes,
  });
  client.ftp.encoding = "latin1";
  transfer.signal.throwIfAborted();
  transfer.signal.addEventListener("abort", () => client.close());
  try {
    await transfer.within(request.connecttimeout_ms, "connecting", () =>
      tls ? client.connectImplicitTLS(host, port, tls) : client.connect(host, port),
    );
    await client.login(user, password);
    for (const command of tls ? ["PBSZ 0", "PROT P", "TYPE I"] : ["TYPE I"])
      await client.send(command);
    transfer.status = await retrieve(client, path, request, transfer);
  } catch (error) {
    if (!(error instanceof FTPError)) throw error;
    transfer.status = error.code;
    const kinds = { 530: "LOGIN_DENIED", 550: "REMOTE_FILE_NOT_FOUND" } as const;
    const kind = error.code === 530 || error.code === 550 ? kinds[error.code] : undefined;
    throw new CurlFailure(kind ?? "WEIRD_SERVER_REPLY", error.message);
  }
}

/** Each text has one character for each byte. */
function target(url: URL, request: CurlRequest) {
  for (const option of ["proxy", "customrequest", "postfields", "httppost"] as const) {
    if (!request[option]) continue;
    throw new CurlFailure("UNKNOWN_OPTION", `the option '${option}' is not supported with FTP`);
  }
  const credentials = (request.userpwd ?? userInfo(url))?.toString("latin1") ?? "anonymous:ftp@";
  const path = unescapeBytes(url.pathname.slice(1));
  if (/[\0\r\n]/.test(path + credentials)) {
    throw new CurlFailure("URL_MALFORMAT", "an FTP path or login holds a control character");
  }
  const [user, ...password] = credentials.split(":");
  return { path, user, password: password.join(":") };
}

async function retrieve(client: Client, path: string, request: CurlRequest, transfer: Transfer) {
  if (path === "" || path.endsWith("/")) {
    client.availableListCommands = ["LIST"];
    client.parseList = (listing) => {
      transfer.addBody(Buffer.from(listing, "latin1"));
      return [];
    };
    await client.list(path);
    return 226;
  }
  if (request.mode !== "head") return (await client.downloadTo(transfer.sink(), path)).code;
  transfer.addHeader(`Content-Length: ${await client.size(path)}`);
  return 213;
}

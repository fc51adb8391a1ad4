import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { note, warn } from "../output.js";
import { stopped } from "../stop.js";
import type { Audience } from "./audience.js";
import { createServer } from "./server.js";
import type { Service } from "./service.js";

/** Serves until the client goes or the process is stopped. */
export async function serveOnStdio(service: Service, audience: Audience): Promise<void> {
  let onClosed = () => {};
  const closed = new Promise<void>((resolve) => {
    onClosed = resolve;
  });
  // The SDK takes the transport's `onclose` for itself.
  const transport = new (class extends StdioServerTransport {
    override async close(): Promise<void> {
      await super.close();
      onClosed();
    }
  })();
  const handle = serveStdio(({ era }) => audience.add(createServer(service, "stdio"), era), {
    transport,
    onerror: (error) => warn(`MCP: ${error.message}`),
  });
  note("Serving MCP on stdio, to the client that started this command.");
  await Promise.race([closed, stopped()]);
  await handle.close();
  process.stdin.destroy();
}

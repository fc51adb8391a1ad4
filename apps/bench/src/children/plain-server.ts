import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const server = new McpServer({ name: "plain", version: "1.0.0" });
server.registerTool("bench-echo", { inputSchema: z.looseObject({}) }, (args) => ({
  content: [{ type: "text", text: JSON.stringify(args) }],
}));
await server.connect(new StdioServerTransport());

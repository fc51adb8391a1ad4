import { strict as assert } from "node:assert";
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { builtFile, CLI, ECHO, type Scenario } from "../bench.js";
import { interleave } from "../measure.js";
import { ratioRow } from "../report.js";
import { SMALL_ARGS } from "./echo.js";

/** Node reads extra certificates at start, which would hide our own time. */
function environment(skillsDir: string): Record<string, string> {
  const { NODE_EXTRA_CA_CERTS: _certificates, ...rest } = process.env;
  return { ...(rest as Record<string, string>), LUASKILLS_HOME: dirname(skillsDir) };
}

export const mcp: Scenario = async (bench) => {
  const skillsDir = bench.skills({ bench: { echo: ECHO } });
  const connect = async (...args: string[]) => {
    const client = new Client({ name: "bench", version: "1.0.0" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, env: environment(skillsDir) }),
    );
    bench.defer(() => client.close());
    return () => client.callTool({ name: "bench-echo", arguments: SMALL_ARGS });
  };
  const ours = await connect(CLI, "--skills", skillsDir, "serve");
  const plain = await connect(builtFile("plain-server"));
  assert.deepEqual((await ours()).content, (await plain()).content);
  const times = await interleave({ ours, plain }, bench.plan({ rounds: 45, repeat: 300 }));
  return [ratioRow("MCP tool call on stdio", times.ours, ["JavaScript tool", times.plain], 1.5)];
};

export const coldStart: Scenario = async (bench) => {
  const skillsDir = bench.skills({ bench: { echo: ECHO } });
  const node = (...args: string[]) =>
    execFileSync(process.execPath, args, { env: environment(skillsDir), encoding: "utf8" });
  const ours = () =>
    assert.equal(
      node(CLI, "--skills", skillsDir, "call", "bench-echo", "--args", "[1]").trim(),
      "[1]",
    );
  const times = await interleave(
    { ours, bare: () => node("-e", "0") },
    bench.plan({ rounds: 21, warmUpRounds: 2 }),
  );
  return [ratioRow("`luaskills call` from cold", times.ours, ["`node -e 0`", times.bare], 6)];
};

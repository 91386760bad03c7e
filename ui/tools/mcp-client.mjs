// The official SDK's client, for the tests in tests/command. It starts the server that its argument names, and
// answers each line of standard input: `null` lists the tools, and `{"name", "arguments"}` calls one.
import { createInterface } from "node:readline";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "sdk-client", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command: process.argv[2], args: ["mcp"], env: process.env }));
for await (const line of createInterface({ input: process.stdin })) {
  const call = JSON.parse(line);
  process.stdout.write(`${JSON.stringify(await (call ? client.callTool(call) : client.listTools()))}\n`);
}
await client.close();

// The page, the command, an agent and sync, all on one vault at once.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { QILIFE } from "./support/environment";
import { expect, test } from "./support/fixtures";
import { PASSPHRASE } from "./support/home";

const EACH = 10;

function debts(hundreds: number): string[] {
  return Array.from({ length: EACH }, (_, number) => `Ana owes me ${100 * hundreds + number}`);
}

test("nothing is lost, doubled or refused", async ({ home, other, open }) => {
  // So that the page's engine syncs too.
  home.env.QILIFE_SYNC_PASSPHRASE = PASSPHRASE;
  await home.record("Ana owes me 1");
  await home.sync("init", other.path("shelf"));
  await other.sync("join", other.path("shelf"));
  const app = await open();

  async function asAgent() {
    const client = new Client({ name: "agent", version: "1.0.0" });
    await client.connect(new StdioClientTransport({ command: QILIFE, args: ["mcp"], env: home.env }));
    for (const text of debts(2)) {
      expect(await client.callTool({ name: "capture", arguments: { text } })).not.toMatchObject({
        isError: true,
      });
    }
    await client.close();
  }
  async function onTheOtherDevice() {
    for (const text of debts(3)) {
      await other.record(text);
      for (const device of [other, home]) expect((await device.sync()).notices).toEqual([]);
    }
  }
  async function inThePage() {
    for (const text of debts(4)) {
      await app.write(text);
      await app.press("Control+Enter");
      await app.sees("[role=status]", `Accepted “${text}”`);
    }
  }
  await Promise.all([home.record(...debts(1)), asAgent(), onTheOtherDevice(), inThePage()]);
  await app.sees(".sync-badge", "Synced");
  await home.sync();
  await other.sync();

  // The agent's are still drafts, and count in nothing: 1 + 1,045 + 3,045 + 4,045.
  await app.sees(".sidebar", `Inbox ${EACH}`);
  await app.press("Escape g m");
  await app.sees("main", "$8,136.00");
  for (const device of [home, other]) {
    expect(await device.balances()).toEqual(["8136.00"]);
    expect(await device.json("list", "captures")).toHaveLength(1 + 4 * EACH);
    expect(await device.json("check")).toEqual({ problems: [] });
  }
});

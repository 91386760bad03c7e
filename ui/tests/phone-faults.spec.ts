// Nothing that the phone has acknowledged is lost, whatever happens to its tab, its storage or its network.

import { once } from "node:events";
import { createServer } from "node:http";

import { expect, test } from "./support/fixtures";
import type { Home } from "./support/home";
import { Phone } from "./support/phone";
import { Server, freePort } from "./support/servers";

async function texts(home: Home): Promise<string[]> {
  await home.sync();
  return (await home.json<{ text: string }[]>("inbox")).map(({ text }) => text).toSorted();
}

test("a killed tab, a trap in the reader, a full quota, a second tab and evicted storage lose nothing", async ({
  home,
  other,
}) => {
  const server = await Server.of(home);
  let phone = await Phone.paired(home, server.origin);
  await phone.worksOffline();
  await phone.go("Inbox");

  await test.step("the tab is killed while the vault is being written", async () => {
    await phone.page.workers()[0]?.evaluate(() => {
      const { prototype } = (
        self as unknown as {
          FileSystemSyncAccessHandle: { prototype: { write(bytes: Uint8Array, at: unknown): number } };
        }
      ).FileSystemSyncAccessHandle;
      const [write, written] = [prototype.write, new Set<unknown>()];
      // The journal is written first. So this stops with a part of the database changed.
      let changed = 0;
      prototype.write = function (bytes, at) {
        if (written.add(this).size > 1 && this !== [...written][0] && ++changed === 3) {
          console.log("half written");
          for (;;);
        }
        return write.call(this, bytes, at);
      };
    });
    const stuck = phone.page.waitForEvent("console", (message) => message.text() === "half written");
    await phone.type("bread 2");
    await phone.tap("Save");
    await phone.sees(".top-strip", "1 capture saved");
    await stuck;
    const [session, crashed] = [
      await phone.browser.newCDPSession(phone.page),
      phone.page.waitForEvent("crash"),
    ];
    session.send("Page.crash").catch(() => undefined);
    await crashed;
    phone = await phone.restart();
    await phone.sees(".row-list", "bread 2");
  });

  await test.step("the reader traps", async () => {
    await phone.page.workers()[0]?.evaluate(() => {
      const { device } = self as unknown as { device: { endReading(): void } };
      device.endReading = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
    await phone.capture("cheese 7");
    await expect(phone.row("cheese 7")).toContainText("To file by hand");
    await phone.capture("apples 3");
    await expect(phone.row("apples 3")).toContainText("$3.00");
  });

  await test.step("there is no room", async () => {
    await phone.isSynced();
    const session = await phone.browser.newCDPSession(phone.page);
    await session.send("Storage.overrideQuotaForOrigin", { origin: server.origin, quotaSize: 1 });
    const letters = Array.from({ length: 3_000_000 }, () => Math.random().toString(36)[3]).join("");
    await phone
      .first(".capture input[multiple]")
      .setInputFiles({ name: "list.txt", mimeType: "text/plain", buffer: Buffer.from(letters) });
    await phone.type("dates 5");
    await phone.tap("Save");
    await expect.poll(() => phone.text(".problem")).toMatch(/no room|full/);
    await phone.inspect("no-room");
    await session.send("Storage.overrideQuotaForOrigin", { origin: server.origin });
    // It is either still in the box, or was kept and waits for the next start.
    if (await phone.text(".capture textarea")) await phone.tap("Save");
    else await phone.open();
    await phone.sees(".row-list", "dates 5");
  });

  await test.step("a second tab takes over", async () => {
    const second = await phone.newTab();
    await second.sees("h1", "open in another tab");
    await second.inspect("second-tab");
    await second.tap("Use it here");
    await phone.sees("h1", "open in another tab");
    await phone.page.close();
    phone = second;
    await phone.capture("eggs 4");
    await phone.syncNow();
  });

  const all = ["apples 3", "bread 2", "cheese 7", "dates 5", "eggs 4"];
  expect(await texts(home)).toEqual(all);
  await phone.copyVaultTo(other);
  expect(await other.json("check")).toMatchObject({ problems: [] });

  await test.step("the browser evicts the vault", async () => {
    const session = await phone.browser.newCDPSession(phone.page);
    await session.send("Storage.clearDataForOrigin", {
      origin: server.origin,
      storageTypes: "file_systems,indexeddb,cache_storage",
    });
    await phone.open();
    await phone.sees(".welcome", "has removed this phone’s vault");
    await phone.pair();
    await phone.counts(".row", all.length);
  });
});

test("the box works before the reader has arrived, and a cut network and an update lose nothing", async ({
  home,
}) => {
  const port = await freePort();
  const server = await Server.of(home, "--origin", `http://127.0.0.1:${port}`);
  const faults = { holdsWeights: true, cutsUploads: false, cut: 0, isNewVersion: false };
  const proxy = createServer(async (request, reply) => {
    const { method, url = "", headers } = request;
    if (faults.holdsWeights && url.includes("weights")) return void request.socket.destroy();
    const body = Buffer.concat(await request.toArray());
    const passed = { authorization: headers.authorization ?? "" };
    const answer = await fetch(server.origin + url, {
      method,
      headers: passed,
      body: body.length > 0 ? body : null,
    }).catch(() => undefined);
    // The store has the pack, and the phone never hears so.
    if (!answer || (faults.cutsUploads && method === "PUT" && ++faults.cut))
      return void request.socket.destroy();
    const bytes = Buffer.from(await answer.arrayBuffer());
    reply.writeHead(answer.status, { "content-type": answer.headers.get("content-type") ?? "" });
    reply.end(
      faults.isNewVersion && url === "/sw.js" ? String(bytes).replace('"page-', '"page-new-') : bytes,
    );
  }).listen(port, "127.0.0.1");
  home.beforeRemoval.push(async () => void proxy.close().closeAllConnections());
  await once(proxy, "listening");

  const phone = await Phone.start(home, `http://127.0.0.1:${port}`);
  await phone.tap("Use it in this browser instead");
  await phone.pair();
  await phone.type("figs 6");
  await phone.tap("Save");
  await phone.sees(".top-strip", "1 capture saved");
  await phone.inspect("starting");
  Object.assign(faults, { holdsWeights: false, cutsUploads: true });
  await expect(phone.row("figs 6")).toContainText("$6.00");
  await phone.sees(".sync-badge", "Offline · 2 changes to send");
  expect(faults.cut).toBeGreaterThan(0);

  await phone.worksOffline();
  await phone.type("half typed");
  faults.isNewVersion = true;
  await phone.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await Promise.all([phone.page.waitForEvent("load"), phone.tap("Update")]);
  await phone.sees(".row-list", "figs 6");
  await phone.sees(".capture textarea", "half typed");
  faults.cutsUploads = false;
  await phone.syncNow();
  expect(await texts(home)).toEqual(["figs 6"]);
});

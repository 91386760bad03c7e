// Sync, with a second device that uses the command.

import { renameSync } from "node:fs";

import { expect, test } from "./support/fixtures";
import { PASSPHRASE } from "./support/home";

test("sync is set up in settings runs by itself and brings a conflict to review", async ({
  home,
  other,
  open,
}) => {
  await home.record("Ana owes me 20 for the tickets");
  const debt = String((await home.listed("obligations", "id"))[0]);
  const [folder, away] = [home.path("shelf"), home.path("away")];
  const app = await open();
  await app.press("Escape g s ] ]");
  await app.click(".sync-page .primary");
  await app.counts(".sheet", 1);
  await app.write("~/shelf");
  await app.press("Tab Tab");
  await app.write(PASSPHRASE);
  await app.press("Tab");
  await app.enter("something else");
  await app.sees("[role=alert]", "differ");
  await app.inspect("starting-sync");
  await app.press("Control+a");
  await app.enter(PASSPHRASE);
  await app.sees(".sync-badge", "Synced");
  await app.inspect("synced");

  await other.sync("join", folder);
  await other.json("edit", debt, "amount=30");
  await other.sync();
  renameSync(folder, away);
  await home.json("edit", debt, "amount=25");
  await app.sees(".sync-badge", "Offline · 1 change to send");
  await app.inspect("offline");
  await app.press("c");
  await app.enter("call the bank");
  await app.sees(".sync-badge", "3 changes to send");

  renameSync(away, folder);
  await app.page.evaluate(() => dispatchEvent(new Event("online")));
  await app.sees(".sync-badge", "Synced");
  await app.press("Escape g m");
  await app.sees(".record", "devices disagree");
  await app.inspect("disputed");
  await app.press("g f");
  await app.counts(".sides dd [data-differs]", 2);
  await app.inspect("conflict");
  const isMineFirst = (await app.text(".sides > :first-child")).includes("$25.00");
  await app.press(isMineFirst ? "1" : "2");
  await app.sees("main", "Nothing is flagged");
  await app.sees(".sync-badge", "Synced");
  await other.sync();
  expect(await other.listed("obligations", "amount")).toEqual(["25.00"]);
  expect(await other.json("flags")).toEqual([]);

  await other.json("profile", "set", "qa", "--instructions", "Check every date against the calendar.");
  await home.json("profile", "set", "qa", "--instructions", "Be brief.");
  await other.sync();
  await app.page.evaluate(() => dispatchEvent(new Event("online")));
  await app.sees(".sides", "Check every date");
  await app.inspect("profile-conflict");
});

// Restoring, checking and saving.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures";
import { THREE_THINGS } from "./support/home";

test("a damaged vault offers the newest good backup and a restore is previewed", async ({ home, open }) => {
  await home.record(THREE_THINGS);
  await home.json("backup");
  writeFileSync(join(home.vault, "qilife.db"), "");
  const app = await open();
  await app.sees("main", "The newest good backup is from");
  await app.inspect("rescue");
  await app.click("main .primary");
  await app.counts(".sidebar", 1);
  await home.capture("made after the backup");
  await app.sees(".words", "made after the backup");

  await app.press("Escape g s [");
  await app.click(".spread .link");
  await app.sees(".sheet", "It holds 1 capture and 4 records");
  await app.sees(".sheet", "You have now 2 captures");
  await home.capture("made while the sheet is open");
  await app.sees(".sheet", "You have now 3 captures");
  await app.inspect("restoring");
  await app.click(".sheet .primary");
  await app.sees("main", "Before a restore");
  expect(await home.listed("captures", "text")).toEqual([THREE_THINGS]);
});

test("a chosen export says what will stay and is rolled back to and that is undone", async ({
  home,
  open,
}) => {
  await home.record("lent Sam 50");
  await home.json("export", "--out", "all.json");
  await home.sync("init", "shelf");
  await home.record(THREE_THINGS);
  await home.sync();
  const app = await open();
  await app.press("Escape g s [");
  await app.click(".spread ~ .run-ways button:last-child");
  app.fileToChoose = home.path("all.json");
  await app.click(".sheet label button");
  await app.sees(".sheet", "It holds 1 capture");
  await app.sees(".later-changes", "5 LATER CHANGES WILL STAY");
  await app.inspect("restoring-synced");

  await app.click(".sheet .check");
  await app.sees(".later-changes", "WILL BE TAKEN BACK");
  await app.resize(480, 700);
  await app.inspect("narrow-roll-back");
  await app.click(".sheet .primary");
  await app.sees("[role=status]", "Rolled back to 1 capture");
  expect(await home.listed("captures", "text")).toEqual(["lent Sam 50"]);
  await app.press("z");
  await app.sees("[role=status]", "Undid");
  expect(await home.listed("transactions", "amount")).toEqual(["42.10"]);
});

test("a damaged record is named and mended", async ({ home, open }) => {
  await home.record("lent Sam 50");
  await home.sql("UPDATE documents SET bytes = substr(bytes, 2) WHERE kind = 'person'");
  await home.json("backup");
  const app = await open();
  await app.press("Escape g s");
  await app.click(".segments button:last-child");
  await app.press("[");
  await app.sees(".upkeep", "The last backup found damage");
  await app.click(".upkeep button");
  await app.sees(".upkeep", "The person “Sam”");
  await app.inspect("dark-damage");
  await app.click(".upkeep .primary");
  await app.sees(".upkeep", "No problems found");
  expect(await home.json("check")).toEqual({ problems: [] });
});

test("only the owner can read a saved attachment and the spending table", async ({ home, open }) => {
  await home.record("lunch 12");
  const { engine } = await open();
  const files = [{ name: "receipt.pdf", bytes: btoa("words") }];
  const { attachments } = await engine.run("capture", { text: "receipt", files });
  const saved = [
    await engine.run("save_file", { sha256: attachments[0]?.sha256 ?? "" }),
    await engine.run("export_report", { save: true }),
  ];
  expect(saved.map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
});

// Importing and restoring.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures";
import { THREE_THINGS } from "./support/home";

const STATEMENT =
  "Kun;Kenelle;Pois;Tulee\n03/06/2026;CAF\xc9 WREN;4,35;\n03/06/2026;PRAIRIE FUEL;41,60;\n03/09/2026;PAYROLL;;1.250,00\nsoon;LATER;1,00;\n";

test("an import is previewed accepted and undone", async ({ home, open }) => {
  await home.json("add", "transaction", "title=fuel", "direction=out", "amount=41.60", "date=2026-03-05");
  const file = home.writeFile("statement.csv", Buffer.from(STATEMENT, "latin1"));
  const app = await open();
  await app.first("#import-chooser").setInputFiles(file);
  await app.sees(".sheet", "Which encoding");
  await app.click(".question-line button");
  await app.sees(".sheet", "Say which column is which");
  await app.inspect("mapping");
  const assign = (role: number, column: string) =>
    app.first(`.mapper label:nth-child(${role}) select`).selectOption({ value: column });
  await assign(4, "3");
  await app.sees(".sheet", "2 new rows");
  await assign(5, "4");
  await app.sees(".sheet", "3 new rows · 1 skipped Expense: 2 · $45.95 Income: 1 · $1,250.00");
  await app.sees(".sheet", "Line 5: “soon” is not a date");
  await app.sees(".previewed", "CAFÉ WREN");
  await app.inspect("import-preview");
  await app.click(".sheet .primary");

  await app.sees(".batch", "Already recorded as “Fuel · $41.60”");
  await app.sees(".batch .review-bar", "Accept 2");
  await app.inspect("batch");
  await app.resize(720, 760);
  await app.inspect("narrow-batch");
  expect(await home.listed("transactions", "amount")).toEqual(["41.60"]);
  await app.press("a");
  await app.sees("[role=status]", "Accepted 2 rows");
  expect(await home.listed("transactions", "amount")).toEqual(["1250.00", "4.35", "41.60"]);
  await app.press("z");
  await app.sees(".batch .review-bar", "Accept 2");
  expect(await home.listed("transactions", "amount")).toEqual(["41.60"]);
});

test("a long import shows its progress and can be stopped", async ({ home, open }) => {
  const rows = Array.from({ length: 5000 }, (_, row) => `2026-03-02,SHOP ${row + 100},-${row + 100}.50\n`);
  const file = home.writeFile("long.csv", `Date,Description,Amount\n${rows.join("")}`);
  const app = await open();
  await app.first("#import-chooser").setInputFiles(file);
  await app.sees(".sheet", "000 new rows");
  await app.click(".sheet .primary");
  // Stop is pressed from inside the page, in the frame that first shows progress, so the import cannot end first.
  await app.page.waitForFunction(() => {
    const hasBegun = Boolean(document.querySelector<HTMLProgressElement>(".work-bar progress")?.value);
    if (hasBegun) document.querySelector<HTMLElement>(".work-bar button")?.click();
    return hasBegun;
  });
  await app.sees("[role=status]", "Stopped. Import the file again");
  const [batch] = await home.json<{ import: { rows: number } }[]>("inbox");
  expect(batch?.import.rows).toBeGreaterThan(0);
  expect(batch?.import.rows).toBeLessThan(rows.length);

  await app.sees(".batch .review-bar", "Accept");
  await app.press("Shift+J Shift+J");
  await app.sees(".batch [aria-current=true]", "SHOP 101");
  await app.press("l");
  await app.counts(".batch [aria-current=true][data-chosen=false]", 1);
  await app.first(".batch [aria-current=true]").hover();
  await app.page.mouse.wheel(0, 400);
  await expect
    .poll(() => app.first(".batch .review-scroll").evaluate((list) => list.scrollTop))
    .toBeGreaterThan(0);
});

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

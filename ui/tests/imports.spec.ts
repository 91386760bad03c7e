// A bank's file: the sheet that reads it, the table of its rows, and undoing it.

import { spend } from "./support/accounts";
import type { App } from "./support/app";
import { goDark } from "./support/bills";
import { expect, test } from "./support/fixtures";
import type { Home } from "./support/home";

const HEADINGS = "Date,Description,Amount\n";
const MARCH = `Date,Description,Amount,Balance
2026-03-02,SQ *BRAMBLE & CO 0412,-4.35,995.65
2026-03-03,SQ *BRAMBLE & CO 0412,-5.10,990.55
2026-03-06,PRAIRIE FUEL,-41.60,948.95
2026-03-09,PAYROLL,1250.00,2198.95
2026-03-10,SQ *BRAMBLE & CO 0977,-3.20,2195.75
2026-03-11,KESTREL HOLDINGS,-200.00,1995.75
`;
const IMPORT = ".sheet .primary:not([aria-disabled=true])";

function choose(app: App, home: Home, content: string | Buffer, name = "statement.csv") {
  return app.first("#import-chooser").setInputFiles(home.writeFile(name, content));
}

async function nameAccount(app: App, name: string) {
  await app.first(".account-choice select").selectOption("A new account…");
  await app.page.getByLabel("Name of the new account").fill(name);
}

function importMarch(home: Home) {
  return home.json<{ id: string }>("import", home.writeFile("march.csv", MARCH), "--account", "Current");
}

/** A row of `MARCH`, by its place in the table, under the statement. */
const row = (index: number) => `.batch li[data-index="${index}"]`;

test("a file is given an account, proves its balance, and is accepted and undone", async ({ home, open }) => {
  await spend(home, "fuel", "41.60", "2026-03-05");
  const app = await open();
  await choose(app, home, MARCH);
  await app.sees(".balance-proof", "The rows match the bank’s balance.");
  await app.sees(".sheet", "6 new rows Expense: 5 · $254.25 Income: 1 · $1,250.00");
  await nameAccount(app, "Current");
  await app.sees(".balance-proof", "Current (new): $1,000.00 before Mar 2, 2026");
  await app.inspect("import-preview");
  await app.click(IMPORT);

  await app.sees(".batch", "Balances of Current");
  await app.sees(row(5), "Bramble & Co");
  await app.sees(row(3), "Already recorded as “Fuel · $41.60”");
  await app.sees(".batch .review-bar", "Accept 6");
  await app.inspect("batch");
  await app.resize(720, 760);
  await app.inspect("narrow-batch");
  expect(await home.listed("transactions", "amount")).toEqual(["41.60"]);
  await app.press("a");
  await app.sees("[role=status]", "Accepted 6 rows of “statement.csv”. 1 joined");
  expect(await home.listed("transactions", "amount")).toHaveLength(6);
  expect(await app.engine.run("accounts", {})).toMatchObject([{ account: "Current", balance: "1995.75" }]);
  await app.press("z");
  await app.sees(".batch .review-bar", "Accept 6");
  expect(await home.listed("transactions", "amount")).toEqual(["41.60"]);
});

test("a file is asked for its account once there is one, and says when it has nothing new", async ({
  home,
  open,
}) => {
  const app = await open("m [ [");
  const chooser = app.page.waitForEvent("filechooser");
  await app.page.getByRole("button", { name: "Import a bank’s file" }).click();
  await home.json("accept", (await importMarch(home)).id);
  await (await chooser).setFiles(home.writeFile("april.csv", `${HEADINGS}2026-04-02,BUS,-2.00\n`));
  await app.sees(".account-choice", "Choose its account");
  await app.press("Escape");
  await app.counts(".sheet", 0);
  await choose(app, home, MARCH);
  await app.sees(".sheet", "Some of its rows are in Current already");
  await app.sees(".sheet footer", "There is nothing new to import. Close");
});

test("a file that misses its own balance says so, and shows its columns", async ({ home, open }) => {
  const app = await open();
  await choose(app, home, MARCH.replace("2026-03-06,PRAIRIE FUEL,-41.60,948.95\n", ""));
  await app.sees(".balance-proof", "The rows do not match the bank’s balance.");
  await app.counts(".mapper [data-role]:visible", 17);
  await goDark(app);
  await app.inspect("import-unproved-dark");
});

test("the encoding is asked once for an account", async ({ home, open }) => {
  const latin = (rows: string) => Buffer.from(HEADINGS + rows, "latin1");
  const app = await open();
  await choose(app, home, latin("2026-03-02,CAF\xc9 WREN,-4.35\nsoon,LATER,-1.00\n2026-03-03,PAY,9.00\n"));
  await app.sees(".sheet", "Which encoding");
  await app.inspect("import-encoding");
  await app.click(".question-line button");
  await app.sees(".sheet", "Line 3: “soon” is not a date");
  await app.sees(".balance-proof", "too few balances");
  await nameAccount(app, "Giro");
  await app.click(IMPORT);
  await app.sees(".batch", "CAFÉ WREN");

  await choose(app, home, latin("2026-04-02,CR\xcaPERIE,-8.00\n"), "april.csv");
  await app.sees(".sheet", "Which encoding");
  await app.first(".account-choice select").selectOption("Giro");
  await app.sees(".previewed", "Crêperie");
  await app.sees(".sheet", "Remembered for Giro");
});

test("two readings are shown side by side, and the owner picks one", async ({ home, open }) => {
  const app = await open();
  const rows =
    "2026-03-02,BAKERY,-4.35,-3.90\n2026-03-03,TRAM,-2.50,-2.20\n2026-03-04,PAYROLL,900.00,810.00\n";
  await choose(app, home, `Kun,Kenelle,Eka,Toka\n${rows}`);
  await app.sees(".bank-readings section:first-child", "Expense: 2 · $6.85");
  await app.sees(".bank-readings section:last-child", "Expense: 2 · $6.10");
  await app.counts(".sheet .primary", 0);
  await app.inspect("import-readings");
  await app.resize(700, 760);
  await app.inspect("narrow-import-readings");
  await app.press("Tab Enter");
  await app.sees(".previewed", "+$810.00");

  await app.click("summary:text-is('Columns')");
  await app.first("[data-role=amount] select").selectOption("3");
  await app.sees(".previewed", "+$900.00");
  await app.click(".mapper .link");
  await app.counts(".bank-readings section", 2);
});

test("a direction column is named with its code for money out", async ({ home, open }) => {
  const app = await open();
  const rows = "2026-03-02,ALDER,4.35,Q\n2026-03-03,BIRCH,2.50,Q\n2026-03-04,CEDAR,900.00,Z\n";
  await choose(app, home, `Date,Description,Amount,Laji\n${rows}`);
  await app.sees(".sheet", "Which is right?");
  await app.inspect("import-codes");
  await app.click("summary:text-is('Columns')");
  await app.first("[data-role=sign] select").selectOption("4");
  await app.page.getByLabel("code for money out").fill("Z");
  await app.sees(".sheet", "3 new rows Income: 2 · $6.85 Expense: 1 · $900.00");
  await app.counts(".mapper input:focus", 1);
  await app.inspect("mapping");
});

test("a file of two accounts lists both, and a refusal says why", async ({ home, open }) => {
  const statement = (number: string, balance: string) =>
    `<STMTTRNRS><STMTRS><CURDEF>USD</CURDEF><BANKACCTFROM><ACCTID>${number}</ACCTID><ACCTTYPE>CHECKING</ACCTTYPE></BANKACCTFROM>
     <LEDGERBAL><BALAMT>${balance}</BALAMT><DTASOF>20260303</DTASOF></LEDGERBAL></STMTRS></STMTTRNRS>`;
  const ofx = (body: string) => `OFXHEADER:100\n\n<OFX>${body}</OFX>`;
  const app = await open();
  await choose(app, home, ofx("<INVSTMTMSGSRSV1><INVSTMTRS></INVSTMTRS></INVSTMTMSGSRSV1>"), "fund.qfx");
  await app.sees(".sheet .problem", "investment");
  await app.press("Escape");

  const both = statement("9100", "111.00") + statement("9200", "222.00");
  await choose(app, home, ofx(`<BANKMSGSRSV1>${both}</BANKMSGSRSV1>`), "both.ofx");
  await app.sees(".balance-proof", "Account 9200 (new): $222.00");
  await app.inspect("import-accounts");
  await app.click(IMPORT);
  await app.sees(".batch .review-bar", "Accept the balances");
  await app.inspect("batch-of-balances");
  await app.press("a");
  await app.sees("[role=status]", "Accepted the balances");
  expect((await app.engine.run("accounts", {})).map(({ balance }) => balance)).toEqual(["111.00", "222.00"]);
});

test("ticks outlast a correction and a visit elsewhere, and a correction is offered to its like", async ({
  home,
  open,
}) => {
  await importMarch(home);
  const app = await open("i");
  await app.click(`${row(4)} > input`);
  await app.sees(".batch .review-bar", "Accept 5");
  await app.press("Shift+Home Shift+J Enter");
  await app.write("Bramble");
  await app.page.getByLabel("Category", { exact: true }).first().fill("Treats");
  await app.inspect("batch-editing");
  await app.press("Enter");
  await app.sees(".like-it", "Apply to the 2 like it");
  await app.inspect("batch-like-it");
  await app.press("Shift+A");
  await app.sees(row(5), "Bramble Treats");
  expect(await app.engine.run("lessons", {})).toHaveLength(2);

  await app.click(`${row(6)} [data-cell=nature]`);
  await app.first(".batch select:focus").selectOption("transfer");
  await app.press("Enter");
  await app.sees(row(6), "Transfer -$200.00");
  await app.sees(".like-it", "is a transfer");
  await app.page.getByRole("button", { name: "Only this one" }).click();
  await app.counts(".like-it", 0);

  await app.press("g m g i");
  await app.counts(`${row(4)}[data-chosen=false]`, 1);
  await app.press("a");
  await app.sees("[role=status]", "Accepted 5 rows of “march.csv”. 1 still waits.");
  expect(await home.listed("transactions", "amount")).not.toContain("1250.00");
  await app.press("z");
  await app.sees(".batch .review-bar", "Accept 5");
  await app.click(".batch header .link:text-is('Untick all')");
  await app.sees(".batch .review-bar", "Accept 0");
  await app.click(".batch header .link:text-is('Tick as suggested')");
  await app.sees(".batch .review-bar", "Accept 6");
});

test("a row is joined, kept separate or taken as a repayment, as the owner says", async ({ home, open }) => {
  await spend(home, "fuel", "41.60", "2026-03-05");
  await home.json(
    "add",
    "obligation",
    "title=tickets",
    "direction=owed_to_me",
    "amount=30",
    "people=Jens Roth",
    "incurred=2026-03-01",
  );
  const card = home.writeFile(
    "card.csv",
    `${HEADINGS}2026-03-08,PAYMENT THANK YOU,500.00\n2026-03-02,SHOES,-80.00\n`,
  );
  await home.json("accept", (await home.json<{ id: string }>("import", card, "--account", "Visa")).id);
  const rows =
    "2026-03-06,PRAIRIE FUEL,-41.60\n2026-03-07,PAYMENT TO VISA CARD,-500.00\n2026-03-09,JENS ROTH,30.00\n";
  await home.json("import", home.writeFile("current.csv", HEADINGS + rows), "--account", "Current");
  const app = await open("i");
  await app.sees(".batch", "The other side of");
  await app.sees(".batch", "A repayment between you and Jens Roth");
  await app.click(".row-matches button:text-is('Repayment')");
  await goDark(app);
  await app.inspect("batch-matches-dark");
  await app.press("Shift+Home m");
  await app.sees(".batch [aria-current=true] [aria-pressed=true]", "Keep separate");
  await app.press("a");
  await app.sees("[role=status]", "Accepted 3 rows of “current.csv”. 1 joined");
  const amounts = await home.listed("transactions", "amount");
  expect(amounts.toSorted()).toEqual(["41.60", "41.60", "500.00", "80.00"]);
  expect(await home.listed("repayments", "amount")).toEqual(["30.00"]);
});

test("an earlier import is undone from the timeline, and a changed record only when asked", async ({
  home,
  open,
}) => {
  const app = await open("l ] ]");
  await app.sees("main", "Nothing imported");
  await app.inspect("imports-empty");
  await home.json("accept", (await importMarch(home)).id);
  const [id] = await home.listed("transactions", "id");
  await home.json("edit", String(id), "title=Savings pot");
  await app.sees(".record", "Rows 6 Accepted 6");
  await app.sees(".row-list", "Current");
  await app.sees(".record", "Account Current");
  await app.inspect("imports");
  await app.press("u");
  await app.sees(".spared", "Savings pot");
  await app.inspect("import-spared");
  await app.resize(700, 760);
  await app.inspect("narrow-import-spared");
  expect(await home.listed("transactions", "title")).toEqual(["Savings pot"]);
  await app.press("f");
  await app.sees(".record", "Accepted 0 In the inbox 6");
  expect(await home.listed("transactions", "title")).toEqual([]);
  await app.press("Enter");
  await app.sees(".batch .review-bar", "Accept 6");
});

test("an import whose every record has changed is undone only when asked again", async ({ home, open }) => {
  const file = home.writeFile("one.csv", `${HEADINGS}2026-03-02,BAKERY,-4.35\n`);
  await home.json("accept", (await home.json<{ id: string }>("import", file)).id);
  const [id] = await home.listed("transactions", "id");
  await home.json("edit", String(id), "title=Cake");
  const app = await open("l ] ] u");
  await app.sees(".spared", "Kept “Cake”");
  await app.press("f");
  await app.sees(".record", "Accepted 0");
  await app.press("z");
  await app.sees(".record", "Accepted 1");
  expect(await home.listed("transactions", "title")).toEqual(["Cake"]);
});

test("a row that is not a bank’s is corrected in the table too", async ({ home, open }) => {
  await home.json("import", home.writeFile("list.md", "- [ ] oil the gate\n- [ ] sweep the yard\n"));
  const app = await open("i");
  await app.press("Shift+J Enter");
  await app.page.getByLabel("Title").fill("Paint the gate");
  await app.inspect("batch-editing-action");
  await app.press("Enter");
  await app.sees(".batch .item-line", "Paint the gate");
  await app.counts(".batch .form", 0);
});

test("a long table reads only the pages in view, and a run of ticks reads them once", async ({
  home,
  open,
}) => {
  await spend(home, "fuel", "41.60", "2026-03-05");
  const rows = Array.from({ length: 2200 }, (_, at) => `2026-03-02,SHOP ${at + 100},-${at + 100}.50\n`);
  await home.json("import", home.writeFile("long.csv", HEADINGS + rows.join("")));
  const app = await open("i");
  await app.sees(".batch", "SHOP 100");
  await app.press("Shift+End");
  await app.sees(".batch [aria-current=true]", "SHOP 2299");
  const reads = () => app.engine.asked.filter((name) => name === "batch_rows").length;
  expect(reads()).toBe(2);
  await app.page.evaluate(async () => {
    for (const key of ["l", "K", "l", "K", "l"]) {
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, shiftKey: key === "K", bubbles: true }),
      );
      await new Promise(requestAnimationFrame);
    }
  });
  await app.counts(".batch [data-chosen=false]", 3);
  await expect.poll(reads).toBeGreaterThan(2);
  await app.press("g m");
  expect(reads()).toBeLessThanOrEqual(6);
  await app.press("g i Shift+End");
  await app.counts(".batch [data-chosen=false]", 3);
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
  await app.sees(".batch [aria-current=true]", "SHOP 101 ");
  await app.press("l");
  await app.counts(".batch [aria-current=true][data-chosen=false]", 1);
  await app.first(".batch [aria-current=true]").hover();
  await app.page.mouse.wheel(0, 400);
  await expect
    .poll(() => app.first(".batch .review-scroll").evaluate((list) => list.scrollTop))
    .toBeGreaterThan(0);
});

// A thread's tab, and groups that are imported as one.

import { readFileSync } from "node:fs";

import type { App } from "./support/app";
import { addNames, cell, goDark, goToLisbon } from "./support/bills";
import { expect, test } from "./support/fixtures";

async function startBill(app: App, title: string, total: string) {
  await app.press("b");
  await app.counts(".sheet [data-field=title] input:focus", 1);
  await app.write(title);
  await app.press("Tab");
  await app.write(total);
}

async function saveBill(app: App, title: string) {
  await app.press("Enter");
  await app.sees("[role=status]", `Added “${title}”`);
}

//                    You    Ana    Ben  Chloe    Dev
// flights $500      +400   -100   -100   -100   -100   you paid; equal
// apartment €600    -200   +500   -100   -100   -100   Ana paid; you count twice
// dinner €150        -10    -30    +70    -30          Ben paid 100 and you 50; 40%, and the rest equally without Dev
// taxi €45                         +45    -20    -25   Ben paid; exact amounts
// in euros          -210   +470    +15   -150   -125
// at 1.10, in all   +169   +417  -83.5   -265 -237.5   dollars
test("a trip of five in two currencies goes from the first bill to everyone square", async ({
  home,
  open,
}) => {
  await home.json("add", "thread", "title=Lisbon");
  const app = await open("h");
  await app.sees(".review-bar", "Add a bill");
  await app.counts(".thread-tab", 0);
  await app.inspect("thread-without-money");

  await startBill(app, "flights", "500");
  await addNames(app, "Ana, Ben, Chloe and Dev");
  await saveBill(app, "flights");

  await startBill(app, "apartment", "€600");
  // Past the currency and the names: choose weights, pass the payment to Ana, and count twice.
  await app.press("Tab Tab Tab ArrowRight ArrowRight Tab Space ArrowDown Space ArrowUp Tab Tab Tab");
  await app.write("2");
  await app.sees(".bill-grid tbody", "You x €200.00 Ana x €100.00");
  await app.inspect("bill-by-hand");
  await saveBill(app, "apartment");

  await startBill(app, "dinner", "€150");
  await addNames(app, "me 40%, everyone except Dev");
  await cell(app, "Amount paid", "Ben").fill("100");
  await saveBill(app, "dinner");

  await startBill(app, "taxi", "€45");
  await addNames(app, "Chloe 20, Dev 25, everyone except me, Ana and Ben");
  await cell(app, "Paid", "You").uncheck();
  await cell(app, "Paid", "Ben").check();
  await saveBill(app, "taxi");

  await app.sees(".tab-costs", "IT COST €795.00 and $500.00 IT COST YOU €260.00 and $100.00");
  await app.sees(
    ".nets",
    "You owe €210.00 are owed $400.00 Ana is owed €470.00 owes $100.00 Ben is owed €15.00 owes $100.00 " +
      "Chloe owes €150.00 owes $100.00 Dev owes €125.00 owes $100.00",
  );
  await app.counts(".plan li", 8);
  await app.inspect("tab");

  await app.press("i Enter");
  await app.sees(".sheet [role=alert]", "EUR");
  await app.inspect("tab-rate-missing");
  await app.enter("1.10");
  await app.counts(".plan li", 4);
  const paid = new Map<string, number>();
  for (const line of await app.page.locator(".plan li").allInnerTexts()) {
    const [, from = "", to = "", amount] = /(\w+) pays? (\w+)\s+\$([\d.]+)/.exec(line) ?? [];
    paid.set(from, (paid.get(from) ?? 0) - Number(amount)).set(to, (paid.get(to) ?? 0) + Number(amount));
  }
  expect(Object.fromEntries(paid)).toEqual({ you: 169, Ana: 417, Ben: -83.5, Chloe: -265, Dev: -237.5 });
  await app.inspect("tab-in-one-currency");

  for (const left of [3, 2, 1, 0]) {
    await app.press("r");
    await app.counts(".plan li", left);
  }
  await app.sees(".thread-tab", "Everyone is square.");
  await app.inspect("tab-square");
  expect(await home.balances()).toEqual([]);
  expect(await home.json("check")).toEqual({ problems: [] });
});

test("the chosen payment is recorded and undone, and the tab is copied and saved", async ({ home, open }) => {
  await goToLisbon(home);
  const app = await open("h");
  await app.counts(".plan li", 8);
  await app.press("Shift+J");
  const second = await app.text(".plan li:nth-child(2) span");
  expect(await app.text(".plan [aria-current=true] span")).toBe(second);
  await app.press("r");
  await app.counts(".plan li", 7);
  expect(await app.text(".plan span")).not.toContain(second);
  await app.press("z");
  await app.counts(".plan li", 8);

  await app.press("t");
  await app.sees("[role=status]", "Copied the tab of Lisbon");
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toContain("To settle up:");
  await app.answer("Shift+T", "Noor");
  await app.sees("[role=status]", "Saved the page as");
  const path = /as (.*\.html)/.exec(await app.text("[role=status]"))?.[1] ?? "";
  expect(readFileSync(path, "utf8")).toContain("Noor");
  await app.press("Shift+T");
  await expect(app.page.getByLabel("Your name")).toHaveValue("Noor");
  await app.inspect("tab-saving");

  await app.press("Escape");
  await goDark(app);
  await app.resize(480, 720);
  await app.inspect("tab-narrow-dark");
});

test("people who were only counted are named in their bill before there is a plan", async ({
  home,
  open,
}) => {
  await home.json(
    "add",
    "bill",
    "title=car",
    "amount=90",
    "paid=Ana",
    "shares=me, Ana, 1 other",
    "thread=Porto",
  );
  const app = await open("h");
  await app.sees(".nets", "Not named yet owe $30.00");
  await app.counts(".plan", 0);
  await app.inspect("tab-unnamed");
  await app.click(".thread-tab .record-links button");
  await app.sees(".bill-table", "1 other $30.00");
  await app.press("Enter");
  await app.page.getByPlaceholder("Not named").fill("Ben");
  await app.inspect("bill-naming");
  await app.press("Enter");
  await app.sees(".bill-table", "Ben $30.00");
  await app.press("t");
  await app.sees(".plan", "Ben pays Ana $30.00");
});

test("Money keeps several rows in view in a narrow window", async ({ home, open }) => {
  await goToLisbon(home);
  const app = await open("m");
  await app.resize(480, 560);
  await app.counts(".row", 4);
  await app.inspect("money-narrow");
  await expect(app.page.locator(".row").nth(2)).toBeInViewport({ ratio: 0.9 });
});

const HEADINGS = "Date,Description,Category,Cost,Currency,Ana,Noor,Sam\n";
const HOTEL = "2026-03-01,Hotel,Hotel,90.00,USD,60.00,-30.00,-30.00\n";
const REST =
  "2026-03-03,Boat,General,90.00,USD,20.00,10.00,-30.00\n2026-03-04,Sam paid Ana,Payment,20.00,USD,-20.00,0.00,20.00\n";

test("a group is imported as a thread, and a later export as changes and deletions", async ({
  home,
  open,
}) => {
  const app = await open("i");
  async function importAs(rows: string, picture: string) {
    await app.first("#import-chooser").setInputFiles(home.writeFile("export.csv", HEADINGS + rows));
    await app.click(".sheet button:text-is('Noor')");
    await app.sees(".sheet header", "Splitwise");
    await app.first("[data-field=thread] input").fill("Coast trip");
    await app.press("Tab");
    await app.sees(".previewed", "#Coast trip");
    await app.inspect(`${picture}-preview`);
    await app.click(".sheet .primary:not([aria-disabled=true])");
    await app.sees(".batch", "suggested");
    await app.inspect(picture);
  }
  await importAs(`${HOTEL}2026-03-02,Fuel,Car,30.00,USD,-10.00,20.00,-10.00\n${REST}`, "group");
  await app.sees(".batch", "Sam paid Ana $20.00");
  await app.press("a");
  await app.sees("[role=status]", "Accepted 4 rows");

  await app.press("g m ]");
  await app.page.getByRole("option", { name: /^Boat/ }).click();
  await app.sees(".record", "does not give your share");
  await app.inspect("bill-share-unknown");
  await app.press("Enter");
  await app.counts("[data-field=my_share] input:focus", 1);
  await app.enter("30");
  await app.sees(".bill-table", "You $40.00 $30.00");

  await importAs(`2026-03-01,Hotel,Hotel,120.00,USD,80.00,-40.00,-40.00\n${REST}`, "group-again");
  await app.sees(".batch", "Change Hotel");
  await app.sees(".batch [data-deletes]", "Deletion Fuel No longer in the file");
  await app.sees("[data-deletes] .figure", "$30.00");
  await goDark(app);
  await app.resize(480, 720);
  await app.inspect("group-again-narrow-dark");
});

test("Money leads to a tab that is open, and the next bill is in its one currency", async ({
  home,
  open,
}) => {
  await home.json("add", "bill", "title=car", "amount=€90", "paid=Ana", "shares=Ana, Ben", "thread=Porto");
  const app = await open("m");
  await app.inspect("money-open-tab-of-others");
  await goToLisbon(home);
  await app.sees(".open-tabs", "Lisbon Porto");
  await app.inspect("money-open-tabs");
  await app.click(".open-tabs button:has-text('Porto')");
  await app.sees(".plan", "Ben pays Ana €45.00");
  await app.press("b");
  await app.sees("[data-field=currency] input", "EUR");
  await app.press("Escape r");
  await app.sees(".thread-tab", "Everyone is square.");
  await app.press("g m");
  await app.counts(".open-tabs button", 1);
});

test("a double click or a held key records one payment, and the choice stays with its own", async ({
  home,
  open,
}) => {
  await goToLisbon(home);
  const app = await open("h");
  await app.counts(".plan li", 8);
  await app.press("Shift+J Shift+J");
  const chosen = await app.text(".plan [aria-current=true] > span");
  await app.click(".plan button");
  await app.counts(".plan li", 7);
  await app.page.mouse.down({ clickCount: 2 });
  await app.page.mouse.up({ clickCount: 2 });
  await app.press("Shift");
  await app.counts(".plan li", 7);
  expect(await app.text(".plan [aria-current=true] > span")).toBe(chosen);

  await app.page.keyboard.down("r");
  await app.counts(".plan li", 6);
  await app.page.keyboard.down("r");
  await app.page.keyboard.up("r");
  await app.press("Shift");
  await app.counts(".plan li", 6);
});

test("a share that the file does not give is flagged, and a new title leaves it so", async ({
  home,
  open,
}) => {
  const file = home.writeFile("Coast.csv", HEADINGS + REST);
  const { id } = await home.json<{ id: string }>("import", file, "--me", "Noor");
  await home.json("accept", id);
  const before = await home.balances();
  const app = await open("m ]");
  await app.page.getByRole("option", { name: /^Boat/ }).click();
  await app.press("Enter");
  await app.counts(".bill-grid", 0);
  await app.inspect("bill-share-unknown-form");
  await app.page.getByRole("textbox", { name: "Title" }).fill("Ferry");
  await app.press("Enter");
  await app.sees(".record h2", "Ferry");
  await app.sees(".record", "does not give your share");
  await app.press("g f");
  await app.sees(".review-bar", "It was $30.00");
  await app.sees(".review-bar", "Leave it unknown");
  await app.inspect("flag-my-share");
  await app.press("1");
  await app.counts(".flag-row:has-text('your share')", 0);
  expect(await home.balances()).toEqual(before);

  await app.first("#import-chooser").setInputFiles(file);
  await app.click(".sheet button:text-is('Noor')");
  await app.sees(".sheet", "2 imported before");
  await app.sees("[data-field=thread] input", "Coast");
});

// The pictures in `docs/screens`. `npm run pictures` takes them again.

import { join } from "node:path";

import { month, spend } from "./support/accounts";
import type { App } from "./support/app";
import { addNames, goToLisbon } from "./support/bills";
import { ROOT } from "./support/environment";
import { test } from "./support/fixtures";
import { PASSPHRASE } from "./support/home";
import { Phone } from "./support/phone";
import { reads } from "./support/provider";
import { liveALittle } from "./support/samples";
import { Server } from "./support/servers";
import { CARD, CURRENT, importStatement } from "./support/statements";
import { addAction, planAWeek } from "./support/week";

async function take(app: App, name: string) {
  await app.page.evaluate(() => Promise.all([window.settled(), document.fonts.ready]));
  await app.page.screenshot({ path: join(ROOT, "docs/screens", `${name}.png`), animations: "disabled" });
}

test("inbox", async ({ home, open }) => {
  await liveALittle(home);
  const app = await open("i");
  await app.sees(".dock.beside", "You owe $35.00");
  await take(app, "inbox");
});

test("today, calendar and person", async ({ home, open }) => {
  await home.json("demo", "--captures", "500");
  const app = await open("t");
  for (const [keys, drawn, name] of [
    ["Home", ".why", "today"],
    ["g a [", ".calendar .entry", "calendar"],
    ["g m", ".record .balance", "person"],
  ] as const) {
    await app.press(keys);
    await app.first(drawn).waitFor({ state: "attached" });
    await take(app, name);
  }
});

test("week, list and find", async ({ home, open }) => {
  await planAWeek(home);
  const steps = "[x] oat milk\n[x] eggs\nsourdough\nlemons\ntin foil\ncoffee beans";
  await addAction(home, "shopping", `steps=${steps}`, "pinned=true");
  await home.json("accept", await importStatement(home, CARD, -3, 0));
  await home.json("filters", "save", "Big shops", "category:Groceries in:last-3-months over:40", "--pin");
  const app = await open("a");
  for (const [keys, drawn, name] of [
    ["[ [ PageDown", ".week-entry[title^=Lisbon]", "week"],
    ["g 1", ".list-page .steps", "list"],
    ["g 2", ".activity-totals dd", "find"],
  ] as const) {
    await app.press(keys);
    await app.first(drawn).waitFor({ state: "attached" });
    await take(app, name);
  }
});

test("tab and bill", async ({ home, open }) => {
  await goToLisbon(home);
  const app = await open("h");
  await app.counts(".plan li", 8);
  await take(app, "tab");
  await app.press("b");
  await app.page.getByLabel("Title").fill("boat trip");
  await app.page.getByLabel("Total").fill("180");
  await addNames(app, "me 30%, Ana 30%, Ben 20%, Chloe 10%");
  await app.sees(".bill-grid tfoot", "$18.00");
  await take(app, "bill");
});

test("flags", async ({ home, open }) => {
  await home.record("I owe Sam 35", "paid Sam back 50", "lunch 12", "lunch 12");
  await home.json("add", "action", "title=ring the bank", "date=2026-01-06");
  const app = await open("f");
  await app.sees(".record h2", "more than was owed");
  await take(app, "flags");
});

test("import", async ({ home, open }) => {
  await home.json("accept", await importStatement(home, CURRENT, -1, -1));
  await spend(home, "dinner with Ana", "48.15", month(-1).replace(/01$/, "11"));
  await importStatement(home, CARD, -1, -1);
  const app = await open("i");
  await app.sees(".batch", "Already recorded");
  await take(app, "import");
});

test("activity, spending, budgets and accounts", async ({ home, open }) => {
  await home.json("add", "account", "title=Checking", "type=current", "digits=4417");
  await home.json("add", "account", "title=Visa", "type=card", "digits=0932");
  await home.json("add", "account", "title=Savings", "type=savings", "opening=6200");
  await home.json("add", "account", "title=Wallet", "type=cash", "opening=80");
  for (const account of [CURRENT, CARD])
    await home.json("accept", await importStatement(home, account, -11, 0));
  await home.record("paid 90 for dinner, split with Ana and Raj");
  await spend(home, "farmers’ market", "18.50", "today", "category=Groceries", "account=Checking");
  const limits = { Groceries: 400, "Eating out": 160, Transport: 150, Shopping: 200, Leisure: 60 };
  for (const [category, limit] of Object.entries(limits)) {
    await home.json("add", "budget", `category=${category}`, `amount=${limit}`, `date=${month(-3)}`);
  }
  const app = await open("m");
  for (const [drawn, name] of [
    [".activity-totals dd", "activity"],
    [".recharts-bar-rectangle", "spending"],
    [".budget-row", "budgets"],
    [".register", "accounts"],
  ] as const) {
    await app.press("]");
    await app.first(drawn).waitFor({ state: "attached" });
    await take(app, name);
  }
});

test("two readings", async ({ home, server, open }) => {
  const [taxi, lunch] = ["paid 18 for the taxi", "Ana owes me 12 for lunch"];
  server.will(
    reads(
      { kind: "transaction", quote: taxi, title: "taxi", direction: "out", amount: "18" },
      { kind: "obligation", quote: lunch, title: "lunch", direction: "i_owe", amount: "12", people: ["Ana"] },
    ),
  );
  await home.json(
    "profile",
    "set",
    "triage",
    "--provider",
    "openai",
    "--url",
    server.url,
    "--model",
    "small",
  );
  await home.capture(`${taxi} and ${lunch}`);
  const app = await open("i");
  await app.press("m");
  await app.sees(".rival", "Use this reading");
  await take(app, "two-readings");
});

test("conflict", async ({ home, other, open }) => {
  await home.record("Ana owes me 20 for the tickets");
  const debt = String((await home.listed("obligations", "id"))[0]);
  await home.sync("init", home.path("storage"));
  await other.sync("join", home.path("storage"));
  await other.json("edit", debt, "amount=30");
  await home.json("edit", debt, "amount=25");
  await other.sync();
  await home.sync();
  home.env.QILIFE_SYNC_PASSPHRASE = PASSPHRASE;
  const app = await open("f");
  await app.counts(".sides dd [data-differs]", 2);
  await take(app, "conflict");
});

test("phone", async ({ home }) => {
  await liveALittle(home);
  await home.record(
    "call the bank today 4pm",
    "water the ferns today",
    "dentist tomorrow 3pm",
    "add milk and eggs to the shopping list",
  );
  const phone = await Phone.paired(home, (await Server.of(home)).origin);
  const shots = ["inbox", "typing", "today"].map((name) => home.path(`${name}.png`));
  await phone.first(".row-suggestion").waitFor();
  await phone.page.screenshot({ path: shots[0] });
  await phone.type("paid 90 for dinner, split with Ana and Raj");
  await phone.sees(".live-items", "$90.00");
  await phone.page.screenshot({ path: shots[1] });
  await phone.type("");
  await phone.go("Today");
  await phone.row("Water the ferns").waitFor();
  await phone.page.screenshot({ path: shots[2] });
  await home.run("convert", [
    ...shots,
    "-bordercolor",
    "#d4d4d2",
    "-border",
    "1",
    "-background",
    "none",
    "+smush",
    "24",
    "-strip",
    join(ROOT, "docs/screens/phone.png"),
  ]);
});

// The pictures in `docs/screens`. `npm run pictures` takes them again.

import { join } from "node:path";

import type { App } from "./support/app";
import { addNames, goToLisbon } from "./support/bills";
import { ROOT } from "./support/environment";
import { test } from "./support/fixtures";
import { PASSPHRASE } from "./support/home";
import { reads } from "./support/provider";
import { liveALittle } from "./support/samples";

const STATEMENT = `Date,Description,Amount
2026-03-02,HILLTOP GROCERY,-64.18
2026-03-03,CITY TRANSIT,-2.75
2026-03-04,CORNER PHARMACY,-12.99
2026-03-06,CAFÉ WREN,-4.35
2026-03-06,PRAIRIE FUEL,-41.60
2026-03-09,PAYROLL,1250.00
2026-03-10,RIVERSIDE CINEMA,-23.00
2026-03-11,HILLTOP GROCERY,-38.42
`;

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

test("today, calendar, person and spending", async ({ home, open }) => {
  await home.json("demo", "--captures", "500");
  const app = await open("t");
  for (const [keys, drawn, name] of [
    ["Home", ".why", "today"],
    ["g a [", ".calendar .entry", "calendar"],
    ["g m", ".record .balance", "person"],
    ["] ]", ".recharts-bar-rectangle", "spending"],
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
  await home.json("add", "transaction", "title=fuel", "direction=out", "amount=41.60", "date=2026-03-05");
  await home.json("import", home.writeFile("statement.csv", STATEMENT));
  const app = await open("i");
  await app.sees(".batch", "Already recorded");
  await take(app, "import");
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

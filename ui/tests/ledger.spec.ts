// Each view of the ledger, used by keyboard.

import { IN_A_SHEET } from "./support/app";
import { expect, test } from "./support/fixtures";

test("today is worked through and a due suggestion is accepted there", async ({ home, open }) => {
  await home.record("post the form today", "waiting on Noor for the lease", "lunch 9");
  await home.json("add", "action", "title=ring the bank", "date=2020-01-06");
  await home.capture("water the ferns today");
  const app = await open("t");
  await app.sees(
    ".row-list .eyebrow",
    "OVERDUE | DUE TODAY | DUE, AND STILL IN THE INBOX | WAITING ON | WHAT HAPPENED TODAY",
  );
  await app.answer("h", "tomorrow");
  await app.sees(".row-list", "THE WEEK AHEAD Ring the bank");
  await app.press("Home");
  await app.sees(".record h2", "Post the form");
  await app.press("d");
  await app.sees(".card.suggested", "Water the ferns");
  await app.inspect("today-suggestion");
  await app.press("a");
  await app.sees(".row-list", "DUE TODAY Water the ferns");
  await app.sees(".row-list", "WHAT HAPPENED TODAY Post the form");
});

test("actions get steps are filtered edited together and shown on a calendar", async ({ home, open }) => {
  await home.record("pack for the trip today !high", "buy milk", "buy stamps");
  const app = await open("a");
  await app.sees(".record h2", "Pack for the trip");
  await app.press("+");
  await app.enter("passport");
  await app.write("charger");
  await app.sees(".new-step input", "charger");
  await app.click(".record h2");
  await app.sees(".row", "0 of 2 steps");
  await app.click(".steps input");
  await app.sees(".row", "1 of 2 steps");
  await app.inspect("steps");

  await app.press("j x j x");
  await app.sees(".record h2", "2 actions selected");
  await app.inspect("selection");
  await app.answer("h", "someday");
  await app.counts(".row", 1);
  await app.press("z");
  await app.counts(".row", 3);
  await app.press("Escape");
  await app.press("f");
  await app.enter("p1");
  await app.counts(".row", 1);

  await app.press("[");
  await app.sees("[data-today]", "Pack for the trip");
  await app.press("j n");
  await app.counts(".sheet [data-field=title] input:focus, .sheet select:focus", 1);
  await app.enter("unpack");
  await app.sees(".agenda", "Unpack");
  expect((await home.listed("actions", "steps"))[0]).toEqual([
    { title: "passport", done: true },
    { title: "charger", done: false },
  ]);
});

test("two people are merged and parted again", async ({ home, open }) => {
  await home.record("Bob owes me 4", "Zed owes me 7", "call Zed tomorrow #garden");
  const app = await open("p");
  await app.sees(".record .balance", "Owes you $4.00");
  await app.answer("m", "zed");
  await app.sees(".record", "Also called Bob BALANCE Owes you $11.00");
  await app.sees(".record", "OPEN ACTIONS Call Zed Tomorrow THREADS Garden");
  await app.press("z");
  await app.sees(".row", "Bob $4.00 Owes you | Zed $7.00");
});

test("a capture made in a thread becomes its next action", async ({ home, open }) => {
  await home.record("boxes 18 #move");
  const app = await open("h");
  await app.sees(".row", "Move No next action");
  await app.press("c");
  await app.write("book the van tomorrow");
  await app.sees(".live-items", "#move");
  await app.press("Control+Enter");
  await app.sees(".next-action", "Book the van");
  await app.press("Escape p");
  await app.sees(".row-list", "PAUSED Move");
  await app.press("s");
  await app.sees(".totals", "Spent $18.00");
  await app.press("Alt+ArrowLeft");
  await app.sees(".record", "EVERYTHING IN IT");
});

test("a note is edited as markdown deleted and restored from the timeline", async ({ home, open }) => {
  await home.record("slept badly");
  await home.json("reject", await home.capture("buy a kayak"));
  const app = await open("n");
  await app.sees(".markdown", "slept badly");
  await app.press("Enter");
  await app.counts(".form textarea:focus", 1);
  await app.press("Enter Enter");
  await app.write("- **no** coffee <img src=x> [here](https://example.org)");
  await app.press("Control+Enter");
  await app.sees(".markdown li strong", "no");
  await app.sees(".markdown li", "<img src=x> here (https://example.org)");
  await app.counts(".markdown :is(a, img)", 0);
  await app.inspect("markdown");

  await app.press("#");
  await app.sees("main", "No notes yet");
  await app.press("g l [");
  await app.sees(".record", "Note · Deleted");
  await app.inspect("deleted");
  await app.press("r");
  await app.sees("main", "Nothing deleted");
  await app.press("[ [");
  await app.sees(".source", "buy a kayak");
  await app.press("r");
  await app.sees("main", "Nothing rejected");
  expect(await home.listed("captures", "status")).toEqual(["pending", "accepted"]);
  expect(await home.listed("notes", "status")).toEqual(["recorded"]);
});

test("the palette answers a question and says when it only searched", async ({ home, open }) => {
  await home.record("Zoë owes me 12 for the café", "Zoë paid me back 2");
  const app = await open("t");
  await app.press("/");
  await app.counts(IN_A_SHEET, 1);
  await app.write("where was the cafe?");
  await app.sees(".answer", "A search for “cafe” found 1 record");
  await app.press("Control+a");
  await app.write("who owes me money");
  await app.sees(".answer", "Zoë owes you $10.00.");
  await app.sees(".sheet [role=option]", "Zoë owes you $10.00 Café");
  await app.inspect("asking");
  await app.press("Enter");
  await app.sees(".record", "Still owed $10.00");
  await app.sees(".dock", "ZOË Owes you $10.00");
});

test("a flag is fixed and another stays dismissed", async ({ home, open }) => {
  await home.record("I owe Sam 35", "paid Sam back 50", "lunch 12", "lunch 12");
  await home.json("add", "action", "title=ring the bank", "date=2020-01-06");
  let app = await open("f");
  await app.sees(".record h2", "Your repayment to Sam is $15.00 more than was owed.");
  await app.inspect("flag");
  await app.press("1");
  await app.sees(".record h2", "Possible duplicate");
  await app.sees(".flagged-record:last-child", "the later one");
  await app.inspect("duplicate");
  await app.press("#");
  await app.sees(".record", "“ring the bank” was due on Jan 6, 2020.");
  await app.close();

  app = await open("f");
  await app.sees(".row-list", "1 open loop");
  await app.counts(".row", 1);
  expect(await home.json("balances")).toEqual([]);
  expect(await home.listed("transactions", "amount")).toEqual(["12.00", "12.00"]);
});

test("settings change the locale and move the vault", async ({ home, open }) => {
  // The app finds its vault as it does for a user.
  delete home.env.QILIFE_VAULT;
  await home.record("lunch 9");
  const app = await open("s");
  await app.counts(".setting-row select", 2);
  await app.first(".setting-row select").focus();
  await app.press("ArrowDown Escape");
  await app.sees(".settings", "The sixth of July is 06/07/2027, and a bare 1234 is £1,234");

  await app.click(".tabs button:last-child");
  await app.sees(".settings", ".local/share/qilife");
  await app.click(".vault-place button");
  await app.counts(IN_A_SHEET, 1);
  await app.enter("~/elsewhere");
  await app.sees("[role=status]", "Copied your vault");
  await home.capture("buy milk");
  await app.sees(".sidebar", "Inbox 1");
  const inFolder = (folder: string) => home.json("--vault", folder, "list", "captures");
  expect(await inFolder("elsewhere")).toHaveLength(2);
  expect(await inFolder(".local/share/qilife")).toHaveLength(1);
});

test("a long list is fetched by the page and only its visible rows are drawn", async ({ home, open }) => {
  await home.captureLines(Array.from({ length: 230 }, (_, line) => `idea: number ${line + 1}`));
  const app = await open("l");
  await app.counts(".row-list[aria-label=Timeline]", 1);
  for (const known of [100, 200, 230]) {
    await app.counts(`.row[aria-selected=true][aria-setsize="${known}"]`, 1);
    expect(await app.page.locator(".row").count()).toBeLessThan(50);
    await app.press("End");
  }
  await app.sees(".source .words", "idea: number 1");
});

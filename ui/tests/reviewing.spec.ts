import { expect, test } from "./support/fixtures";
import { type Captured, THREE_THINGS } from "./support/home";

test("twenty clear captures take twenty keys", async ({ home, open }) => {
  await home.captureLines(Array.from({ length: 20 }, (_, line) => `coffee ${line + 1}.50`));
  const app = await open();
  await app.sees(".card h3", "$20.50");
  await app.write("a".repeat(20));
  await app.sees("[role=status]", "Accepted “coffee 1.50”");
  expect(await home.listed("captures", "status")).toEqual(Array(20).fill("accepted"));
});

test("items are left out added changed in kind and accepted alone", async ({ home, open }) => {
  await home.capture(THREE_THINGS);
  const app = await open();
  await app.counts(".card.suggested", 3);
  await app.press("l");
  await app.sees(".card.left-out", "Groceries");
  await app.press("y");
  await app.sees(".card.confirmed", "Dentist");

  await app.press("n");
  await app.counts("input:focus", 1);
  await app.enter("bring the x-rays");
  await app.sees(".card.confirmed", "Bring the x-rays");
  await app.counts(".form", 0);
  await app.press("Enter");
  await app.sees("input:focus", "12.50");
  await app.press("Shift+Tab Shift+Tab ArrowDown");
  await app.sees("select:focus", "You owe");
  await app.press("Enter");
  await app.sees("main", "Nothing is waiting");

  expect(await home.listed("actions", "title")).toEqual(["dentist", "bring the x-rays"]);
  expect(await home.listed("transactions", "id")).toEqual([]);
  expect(await home.balances()).toEqual(["-12.50"]);
});

test("reject snooze and bulk edit and accept", async ({ home, open }) => {
  await home.captureLines([
    "Jo owes me for the tickets",
    "boxes $18",
    "book the van",
    "buy stamps",
    "slept badly",
  ]);
  const app = await open();
  await app.sees(".source", "slept badly");
  await app.press("3 h");
  await app.counts(".sheet input:focus", 1);
  await app.enter("next week");
  await app.sees(".list-pane footer", "1 snoozed");
  await app.counts(".sheet", 0);

  await app.press("x j x j x Enter");
  await app.counts(".sheet input:focus", 1);
  await app.enter("Move");
  await app.sees(".bulk", "#Move");
  await app.counts(".sheet", 0);
  await app.press("a");
  await app.sees("[role=status]", "Accepted 2 captures. Skipped 1 in doubt.");
  expect(await home.listed("captures", "status")).toEqual([
    "rejected",
    "pending",
    "accepted",
    "accepted",
    "pending",
  ]);
  expect(await home.listed("actions", "thread")).toEqual(["Move"]);
});

test("a question is answered with the arrow keys", async ({ home, open }) => {
  await home.record("Alex Kim owes me 5", "Alex Moreau owes me 6");
  await home.capture("owe Alex 20");
  const app = await open();
  await app.sees(".question", "Alex Kim Alex Moreau");
  await app.sees(".question button:focus", "Alex Kim");
  await app.press("ArrowRight Enter");
  await app.sees(".card h3", "You owe Alex Moreau $20.00");
  await app.press("a");
  await app.sees("[role=status]", "Accepted");
  expect((await home.balances())[1]).toEqual("-14.00");
});

test("control enter accepts only what is complete and unflagged", async ({ home, open }) => {
  const app = await open();
  for (const [text, outcome] of [
    ["lunch 12", "Accepted"],
    ["lunch 12", "Saved “lunch 12”"],
    ["Jo owes me for the tickets", "Saved “Jo"],
  ] as const) {
    await app.write(text);
    await app.press("Control+Enter");
    await app.sees("[role=status]", outcome);
  }
  expect(await home.listed("captures", "status")).toEqual(["pending", "pending", "accepted"]);
});

test("pointing lights the other side and a highlight can be dismissed", async ({ home, open }) => {
  await home.capture("dentist fri 3pm");
  const app = await open();
  await app.counts(".card .chip[data-lit]", 0);
  await app.sees(".card .chip", "3:00 PM");
  await app.first(".card .chip").hover();
  await app.sees(".source [data-lit]", "fri 3pm");
  await app.first(".brand").hover();
  await app.counts("[data-lit]", 0);
  await app.click(".mention");
  await app.sees(".card [data-lit]", "3:00 PM");
  await app.click(".source-note button");
  await app.sees(".card h3", "Dentist fri 3pm");
});

test("an unsaved edit survives looking elsewhere and keeps the keyboard", async ({ home, open }) => {
  await home.json("accept", await home.capture("Priya owes me 5"));
  await home.captureLines(["buy stamps", "lunch 18"]);
  const app = await open();
  await app.sees(".card", "Lunch");
  await app.press("Enter");
  await app.sees("input:focus", "18.00");
  await app.click(".row:not([aria-selected=true])");
  await app.sees(".card", "Buy stamps");
  await app.press("k");
  await app.sees("article.card", "Lunch");

  await app.press("Enter");
  await app.sees("input:focus", "18.00");
  await app.write("25");
  await app.sees("input:focus", "25");
  await app.click(".row:not([aria-selected=true])");
  await app.sees(".card", "Buy stamps");
  await app.press("k");
  await app.sees("[data-field=amount] input", "25");

  await app.click(".form-foot .link");
  await app.counts("[data-field=people] input:focus", 1);
  await app.write("Pr");
  await app.sees("[data-field=people]", "Pr (new)");
  await app.press("ArrowDown Tab");
  await app.sees("[data-field=people] input", "Priya");
  await app.click(".source .eyebrow");
  await app.press("3 Enter");
  await app.sees("[role=status]", "Added to your ledger");
  expect(await home.listed("transactions", "amount")).toEqual(["25.00"]);
  expect(await home.listed("transactions", "people")).toEqual([["Priya"]]);
});

test("a double click accepts once and finishing an action moves to the next", async ({ home, open }) => {
  await home.captureLines(["buy stamps", "buy eggs", "buy milk"]);
  const app = await open();
  await app.sees(".card", "Buy milk");
  await app.first(".review-bar .primary").dblclick({ delay: 75 });
  await app.sees("[role=status]", "Accepted “buy milk”");
  await app.sees(".card", "Buy eggs");
  await app.press("a a");
  await app.sees("[role=status]", "Accepted “buy stamps”");

  await app.press("g a");
  for (const [title, next] of [
    ["stamps", "Buy eggs"],
    ["eggs", "Buy milk"],
  ] as const) {
    await app.sees(".record h2", title);
    await app.press("d");
    await app.sees(".record h2", next);
  }
  expect(await home.listed("actions", "done")).toEqual([null, true, true]);
});

test("search leads to a record and a lesson is changed in settings", async ({ home, open }) => {
  await home.json("accept", await home.capture("zorbas 18.40"), "--set", "1.category=Groceries");
  const app = await open();
  await app.press("Control+k");
  await app.counts(".sheet input:focus", 1);
  await app.write("zorb");
  await app.sees(".sheet [aria-selected=true]", "Zorbas · $18.40");
  await app.press("Enter");
  await app.sees(".record", "Category Groceries");

  await app.press("g s");
  await app.sees(".settings", "“zorbas” is in the category");
  await app.click(".lessons input");
  await app.press("Control+a");
  await app.enter("gifts");
  await app.sees("[role=status]", "Changed what “zorbas” means");
  const { draft } = await home.json<Captured>("capture", "zorbas 3.20");
  expect(draft.items[0]?.category).toBe("Gifts");
  await app.click(".lessons button");
  await app.sees(".settings", "Nothing yet");
});

test("a name is picked or completed and tab works after a sheet", async ({ home, open }) => {
  await home.record("Marta owes me 5", "Mario owes me 6");
  await home.json("capture", "lunch with Mario 12");
  const app = await open();
  await app.sees(".source", "lunch with");
  await app.press("Escape ?");
  await app.sees(".sheet", "Keys");
  await app.press("Escape");
  await app.counts(".sheet", 0);
  await app.press("Tab");
  await app.counts("body :focus", 1);

  await app.click(".card [aria-label=Edit]");
  await app.click("[data-field=category] input");
  await app.press("Control+a");
  await app.write("gro");
  await app.sees(".completing [role=option]", "Groceries");
  // React Aria hides the rest of the page from screen readers until the suggestions close.
  await app.inspect("completing", ["aria-hidden-focus", "page-has-heading-one", "region"]);
  await app.press("ArrowDown Tab");
  await app.sees("[data-field=category] input", "Groceries");
  await app.click("[data-field=people] input");
  await app.press("Control+a Backspace");
  await app.sees(".completing [role=option]", "Mario | Marta");
  await app.press("ArrowDown ArrowDown Enter");
  await app.sees("[data-field=people] input", "Marta");
  await app.press("Enter");
  await app.sees("[role=status]", "Added to your ledger");
  expect(await home.listed("transactions", "category")).toEqual(["Groceries"]);
});

test("captures that were snoozed together do not come back selected", async ({ home, open }) => {
  for (const text of ["lunch 12", "coffee 4", "taxi 18"]) await home.capture(text);
  const app = await open();
  await app.sees(".words", "taxi 18");
  await app.press("x j x");
  await app.sees(".review-bar", "2 selected");
  await app.press("h");
  await app.sees(".sheet", "Tomorrow");
  await app.press("Enter");
  await app.sees("[role=status]", "Snoozed 2 captures");
  await app.press("z");
  await app.counts(".row-list [role=option]", 3);
  await app.press("3");
  await app.sees("[role=status]", "Rejected “");
  expect(await home.json("inbox")).toHaveLength(2);
});

test("half typed words keep their lock", async ({ home, open }) => {
  let app = await open();
  await app.press("Control+p");
  await app.write("the clinic said");
  await expect.poll(() => app.engine.run("overview", {})).toMatchObject({ unsent: "the clinic said" });
  await app.close();

  app = await open();
  await app.counts(".capture-box [aria-pressed=true]", 1);
  await app.press("Enter");
  await app.sees("[role=status]", "Saved");
  expect(await home.listed("captures", "private")).toEqual([true]);
});

test("a card shows what it does to a list, and each early reminder", async ({ home, open }) => {
  await home.record("add milk and eggs to the shopping list");
  const text = "got the milk; dentist fri 3pm remind me 1 hour before and the day before";
  await home.json("capture", `${text}; budget 300 a month for groceries`);
  const app = await open();
  await app.sees(".suggestions", "Ticks milk");
  await app.sees(".suggestions", "Warns 1 day, 1 h before");
  await app.inspect("list-reminders-budget");
  await app.page.evaluate(() => (document.documentElement.dataset.theme = "dark"));
  await app.resize(720, 700);
  await app.inspect("list-reminders-budget-narrow-dark");
  await app.press("a");
  await app.counts(".card.suggested", 0);
  // The cards go before the write ends.
  await expect.poll(() => home.listed("budgets", "amount")).toEqual(["300.00"]);
});

// A key or a click acts only on the row that the owner meant, whatever changes meanwhile.

import { type App, IN_A_SHEET } from "./support/app";
import { expect, test } from "./support/fixtures";
import type { Home } from "./support/home";

const MENU = "[role=menu]";
const STATUS = "[role=status]";
const TITLE = ".record [data-field=title] input";
const SHOPPING = ["buy apples today", "buy bread tomorrow", "buy cheese"];

async function idOf(home: Home, title: string): Promise<string> {
  const actions = await home.json<{ id: string; title: string }[]>("list", "actions");
  return actions.find((action) => action.title === title)?.id ?? "";
}

/** Runs a command from outside, and waits until the window has drawn its result. */
async function elsewhere(app: App, home: Home, ...command: string[]) {
  await home.json(...command);
  await app.page.evaluate(() => {
    window.tellOfChange?.({});
    return window.settled();
  });
}

test("a menu closes when its row leaves the list", async ({ home, open }) => {
  await home.record(...SHOPPING);
  await home.capture("lunch 12");
  const coffee = await home.capture("coffee 4");
  const app = await open("a");
  await app.first(".row").click({ button: "right" });
  await elsewhere(app, home, "done", await idOf(home, "buy cheese"));
  await app.counts(".row", 2);
  await app.counts(MENU, 1);
  await home.json("done", await idOf(home, "buy apples"));
  await app.counts(".row", 1);
  await app.counts(MENU, 0);

  await app.press("g i Shift+F10");
  await app.counts(MENU, 1);
  await home.json("accept", coffee);
  await app.counts(".row", 1);
  await app.counts(MENU, 0);
});

test("a form stays on its record when the record leaves the list", async ({ home, open }) => {
  await home.record(...SHOPPING);
  const app = await open("a");
  await app.press("Enter");
  await app.write("call ");
  await elsewhere(app, home, "edit", await idOf(home, "buy apples"), "someday=yes");
  await app.write("dad");
  await app.sees(TITLE, "call dad");
  await app.press("Enter");
  await app.counts(".row", 2);
  expect(await idOf(home, "call dad")).not.toBe("");

  await app.press("Enter");
  await app.write("rye");
  await elsewhere(app, home, "delete", await idOf(home, "buy bread"));
  await app.press("Enter");
  await app.counts(".form .problem", 1);
  await app.sees(TITLE, "rye");
  await app.inspect("form-of-a-deleted-record");
  await app.press("Escape");
  await app.counts(".row", 1);

  // The owner's own decision does not wait for the form.
  await app.press("Enter");
  await app.click(".tick");
  await app.counts(".row", 0);
});

test("a sheet, a step and a selection's form outlast their rows", async ({ home, open }) => {
  await home.record(...SHOPPING, "buy dates");
  const app = await open("a");
  await app.press("h");
  await app.counts(IN_A_SHEET, 1);
  await app.write("we");
  await elsewhere(app, home, "done", await idOf(home, "buy apples"));
  await app.write("d");
  await app.sees(IN_A_SHEET, "wed");
  await app.press("Escape");
  await app.counts(".row", 3);

  await app.press("+");
  await elsewhere(app, home, "done", await idOf(home, "buy bread"));
  await app.write("add");
  await app.sees("input:focus", "add");
  await app.press("Escape");
  await app.counts(".row", 2);

  await app.page.locator(".row", { hasText: "cheese" }).click();
  await app.press("x Enter");
  await elsewhere(app, home, "done", await idOf(home, "buy cheese"));
  await app.write("wed");
  await app.sees(".form input:focus", "wed");
  await app.press("Escape");
  await app.sees(".record h2", "Buy dates");
  await app.counts(".row", 1);
});

test("a suggestion's form stays when its capture is decided elsewhere", async ({ home, open }) => {
  const milk = await home.capture("buy milk");
  const app = await open("i");
  await app.press("Enter");
  await app.write("oat ");
  await elsewhere(app, home, "reject", milk);
  await app.write("milk");
  await app.sees(".form input:focus", "oat milk");
  await app.press("Escape");
  await app.counts(".row", 0);
});

test("letters meant for a box that has gone are not commands", async ({ home, open }) => {
  await home.capture("lunch 12");
  const debt = await home.capture("someone owes me 44");
  const app = await open("i");
  await app.click(".question input");
  await app.write("S");
  await home.json("reject", debt);
  await app.counts(".row", 1);
  await app.enter("ara");
  await app.sees(STATUS, "Press Esc");
  await app.counts(".form", 0);
  expect(await home.listed("transactions", "id")).toEqual([]);
  await app.press("Escape a");
  await app.sees(STATUS, "Accepted “lunch 12”");
});

test("the menu key on a row that is not selected drops the selection", async ({ home, open }) => {
  await home.record(...SHOPPING);
  const app = await open("a");
  await app.press("x End Shift+F10");
  await app.page.getByRole("menuitem", { name: "Delete" }).click();
  await app.sees(STATUS, "Deleted “buy cheese”");
});

test("a jump drops the selection", async ({ home, open }) => {
  await home.record(...SHOPPING);
  for (const text of ["lunch 12", "coffee 4"]) await home.capture(text);
  const app = await open("a");
  async function jumpTo(words: string) {
    await app.press("x /");
    await app.counts(IN_A_SHEET, 1);
    await app.write(words);
    await app
      .first(".sheet")
      .getByRole("option", { name: new RegExp(`^${words}`, "i") })
      .first()
      .click();
  }
  await jumpTo("buy cheese");
  await app.press("#");
  await app.sees(STATUS, "Deleted “buy cheese”");
  await app.press("g i");
  await jumpTo("lunch");
  await app.press("3");
  await app.sees(STATUS, "Rejected “lunch 12”");
});

test("a held enter does not confirm what it opened", async ({ home, open }) => {
  await home.record("Ana owes me 5");
  const app = await open("p");
  async function holdEnter(opened: string) {
    await app.page.keyboard.down("Enter");
    await app.counts(opened, 1);
    await app.page.keyboard.down("Enter");
    await app.page.keyboard.up("Enter");
    await app.page.evaluate(() => window.settled());
    await app.counts(opened, 1);
    await app.press("Escape");
  }
  await app.press("Shift+F10");
  await app.sees("[role=menuitem]:focus", "Settle up");
  await holdEnter(IN_A_SHEET);
  await holdEnter(".form :focus");
  expect(await home.balances()).toEqual(["5.00"]);
});

test("a merge needs a name to be typed or chosen", async ({ home, open }) => {
  await home.record("Ana owes me 5", "Raj owes me 6");
  const app = await open("p");
  await app.press("m");
  await app.sees(".sheet [role=option]", "Raj");
  await app.press("Enter Space Enter");
  await app.counts(IN_A_SHEET, 1);
  await app.counts(".sheet [aria-selected=true]", 0);
  await app.inspect("merge");
  await app.press("ArrowDown Enter");
  await app.sees(STATUS, "Merged “Ana” into “Raj”");
});

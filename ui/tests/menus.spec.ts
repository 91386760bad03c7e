// The menu of a row, and where the browser's own menu is left.

import { type App, IN_A_SHEET } from "./support/app";
import { expect, test } from "./support/fixtures";

const MENU = "[role=menu]";
const ITEMS = "[role=menuitem]";

async function rightClick(app: App, words: string) {
  const box = await app.page.locator(".row", { hasText: words }).boundingBox();
  if (!box) throw new Error(`The row ${words} is not drawn`);
  // By its place, since a row under an open menu takes no clicks of its own.
  await app.page.mouse.click(box.x + 60, box.y + 12, { button: "right" });
}

const choose = (app: App, name: string) => app.page.getByRole("menuitem", { name, exact: true }).click();

test("a right click opens a row and offers what can be done to it", async ({ home, open }) => {
  await home.record("buy milk today", "buy stamps tomorrow", "buy a kayak");
  const app = await open("a");
  await rightClick(app, "Buy a kayak");
  await app.sees(".record h2", "Buy a kayak");
  await app.sees(ITEMS, "Done D | Edit ↵ | Move H | Hand off O | Delete # | Open its capture W | Select X");
  await app.inspect("row-menu");
  await rightClick(app, "Buy stamps");
  await app.sees(".record h2", "Buy stamps");
  await choose(app, "Delete");
  await app.sees("[role=status]", "Deleted “buy stamps”");
  await app.counts(MENU, 0);

  await rightClick(app, "Buy milk");
  await choose(app, "Edit");
  await app.counts(".record .form :focus", 1);
  await app.press("Escape");
  await rightClick(app, "Buy milk");
  await choose(app, "Move");
  await app.counts(IN_A_SHEET, 1);
  await app.enter("someday");
  await app.counts(".row", 1);

  await rightClick(app, "Buy a kayak");
  await app.counts(MENU, 1);
  await app.page.mouse.click(900, 600);
  await app.counts(MENU, 0);
});

test("the menu opens by key and keeps the keys until it closes", async ({ home, open }) => {
  for (const text of ["lunch 12", "coffee 4"]) await home.capture(text);
  const app = await open("i");
  await app.press("Shift+F10");
  await app.sees(`${ITEMS}:focus`, "Accept");
  await app.inspect("inbox-menu");
  await app.press("j 3 Escape");
  await app.counts(MENU, 0);
  await app.counts(".row-list:focus", 1);
  await app.counts(".row", 2);

  await app.press("j ContextMenu");
  await app.sees(`${ITEMS}:focus`, "Accept");
  await app.press("ArrowDown ArrowDown ArrowDown Enter");
  await app.sees("[role=status]", "Rejected “lunch 12”");
  await app.counts(".form", 0);
  await app.press("a");
  await app.sees("[role=status]", "Accepted “coffee 4”");
});

test("the menu of a selected row acts on the selection", async ({ home, open }) => {
  await home.record("buy milk today", "buy stamps tomorrow", "buy a kayak");
  const app = await open("a");
  await app.press("x j x");
  await rightClick(app, "Buy a kayak");
  await app.sees(".record h2", "Buy a kayak");
  await app.counts(".row[aria-checked]", 0);
  await choose(app, "Select");
  await app.press("k x");
  await rightClick(app, "Buy a kayak");
  await app.sees(MENU, "2 SELECTED Done");
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.resize(480, 700);
  await app.press("Escape Shift+F10");
  await expect(app.first(MENU)).toBeInViewport({ ratio: 1 });
  await app.inspect("selection-menu");
  await choose(app, "Done");
  await app.counts(".row", 1);
  await app.sees(".row", "Buy milk");
});

test("every kind of row has its own menu", async ({ home, open }) => {
  await home.record("Ana owes me 5", "boxes 18 #move", "boxes 18 #move");
  await home.json("add", "action", "title=paint the fence", "job=yes");
  const app = await open("i");
  for (const [view, items] of [
    ["p", "Settle up S | Edit ↵ | Statement B | Merge M"],
    ["h", "Done D | Edit ↵ | Add a bill B | Pause P | Spending S"],
    ["a", "Fund F | Done D | Go live L | Delete #"],
    ["f", "Keep both #"],
    ["l j", "Undo this accept"],
  ] as const) {
    await app.press(`g ${view} Shift+F10`);
    await app.sees(ITEMS, items);
    await app.press("Escape");
    await app.counts(MENU, 0);
  }
});

test("the browser's menu is left only in text fields and on selected text", async ({ home, open }) => {
  await home.record("buy milk");
  const app = await open("a");
  await app.page.evaluate(() =>
    addEventListener(
      "contextmenu",
      (event) => (document.title = event.defaultPrevented ? "none" : "browser"),
    ),
  );
  async function menuOn(selector: string) {
    await app.first(selector).click({ button: "right", position: { x: 12, y: 10 } });
    return app.page.title();
  }
  expect(await menuOn(".sidebar")).toBe("none");
  expect(await menuOn("textarea")).toBe("browser");
  expect(await menuOn(".record h2")).toBe("none");
  await app.first(".record h2").selectText();
  expect(await menuOn(".record h2")).toBe("browser");
  expect(await menuOn(".sidebar button")).toBe("none");
});

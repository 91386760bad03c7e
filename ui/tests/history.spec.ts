// Back and forward through views.

import type { App } from "./support/app";
import { expect, test } from "./support/fixtures";

const [BACK, FORWARD] = ["[aria-label=Back]", "[aria-label=Forward]"];
const OPEN_ROW = ".row[aria-selected=true]";

/** Playwright's mouse has no side buttons. */
async function pressSideButton(app: App, button: "back" | "forward") {
  const devtools = await app.page.context().newCDPSession(app.page);
  for (const type of ["mousePressed", "mouseReleased"] as const) {
    await devtools.send("Input.dispatchMouseEvent", { type, button, x: 700, y: 200, clickCount: 1 });
  }
}

test("keys go back and forward to the view the tab and the row", async ({ home, open }) => {
  await home.record("lunch 9", "taxi 18", "Ana owes me 5", "Bob owes me 6");
  const app = await open("m");
  await app.press("] End Enter");
  await app.sees(OPEN_ROW, "Lunch");
  await app.press("g p j");
  await app.sees(OPEN_ROW, "Bob");
  await app.press("Alt+ArrowLeft");
  await app.sees(".tabs [aria-current=true]", "Activity");
  await app.sees(OPEN_ROW, "Lunch");
  await app.press("Alt+ArrowLeft");
  await app.sees(".tabs [aria-current=true]", "Balances");
  await app.press("Alt+ArrowRight Alt+ArrowRight");
  await app.sees(OPEN_ROW, "Bob");

  await app.press("Alt+ArrowLeft g n");
  await expect(app.first(FORWARD)).toBeDisabled();
});

test("back returns to the row that took a finished one's place", async ({ home, open }) => {
  await home.record("buy milk today", "buy stamps tomorrow", "buy a kayak");
  const app = await open("a");
  await app.press("j d");
  await app.sees(OPEN_ROW, "Buy a kayak");
  await app.press("g n Alt+ArrowLeft");
  await app.sees(OPEN_ROW, "Buy a kayak");
});

test("a jump within a view is a step and a move in its list is not", async ({ home, open }) => {
  await home.record("Ana owes me 5", "Bob owes me 6", "Zed owes me 7");
  const app = await open("p");
  await app.press("j /");
  await app.write("zed");
  await app.page.getByRole("option", { name: "Zed Person" }).click();
  await app.sees(OPEN_ROW, "Zed");
  await app.press("Alt+ArrowLeft");
  await app.sees(OPEN_ROW, "Bob");
  await app.press("Alt+ArrowLeft");
  await app.sees("h1", "Inbox");
});

test("the buttons and the mouse's side buttons go back and forward", async ({ open }) => {
  const app = await open();
  await expect(app.first(BACK)).toBeDisabled();
  await app.press("Escape g t g p g n");
  await app.first(BACK).dblclick();
  await app.sees("h1", "Today");
  await app.click(FORWARD);
  await app.sees("h1", "People");
  await pressSideButton(app, "forward");
  await app.sees("h1", "Notes");
  await pressSideButton(app, "back");
  await app.sees("h1", "People");

  // The view stays under a sheet that is being filled in.
  await app.press("n");
  await app.counts(".sheet", 1);
  await pressSideButton(app, "back");
  await app.press("Escape");
  await app.sees("h1", "People");
});

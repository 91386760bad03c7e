// Search, filters and questions.

import { goDark } from "./support/bills";
import { expect, test } from "./support/fixtures";
import type { Home } from "./support/home";
import { addAction } from "./support/week";

const FOOT = ".activity-foot";

async function drinkCoffee(home: Home) {
  const days = Array.from({ length: 40 }, (_, at) =>
    new Date(Date.UTC(2024, 11, at + 1)).toISOString().slice(0, 10),
  );
  const file = home.writeFile(
    "bank.csv",
    ["Date,Description,Amount", ...days.map((day) => `${day},Corner Coffee,-3.00`)].join("\n"),
  );
  await home.json("accept", (await home.json<{ id: string }>("import", file, "--spending", "negative")).id);
}

test("a search that is cut short leads to all its results, which are edited together", async ({
  home,
  open,
}) => {
  await drinkCoffee(home);
  const app = await open("t");
  await app.press("/");
  await app.write("coffee");
  await app.page.getByRole("option", { name: "There are more" }).click();
  await app.sees(FOOT, "40 records");
  await app.press("f");
  await app.enter("2024");
  await app.sees(FOOT, "31 records Spending -$93.00");
  await app.inspect("find");
  await app.press("Shift+X");
  // Selecting them all asks the engine for those that are not on the page.
  await app.sees("main", "31 records selected");
  await app.press("Enter");
  await app.first("[data-field=thread] input").fill("December");
  await app.inspect("find-bulk");
  await app.press("Enter");
  await expect
    .poll(async () => (await home.json<unknown[]>("find", "thread:December").catch(() => [])).length)
    .toBe(31);

  await app.page.getByRole("button", { name: "Remove 2024" }).click();
  await app.sees(FOOT, "40 records");
  await goDark(app);
  await app.resize(560, 760);
  await app.inspect("find-narrow-dark");
});

test("a filter is completed, told what is wrong with it, saved and pinned", async ({ home, open }) => {
  await addAction(home, "ring the bank", "labels=phone");
  await addAction(home, "post the form");
  const app = await open("d");
  await app.press("f");
  await app.write("pho");
  await app.sees("[role=search] [role=option]", "phone");
  await app.inspect("find-completing");
  await app.press("ArrowDown Enter");
  await app.sees(".filter-chip", "Label: phone");
  await app.enter("person:Zed");
  await app.sees(".filter", "“person:Zed” names no person");
  await app.sees(".row-list", "Ring the bank");
  await app.sees(".filter input:focus", "person:Zed");
  await app.inspect("find-mistake");
  await app.press("Control+a Backspace Escape");
  await app.answer("Shift+S", "Calls");
  await app.sees(".sidebar", "Calls");
  await app.press("g t g 1");
  await app.sees(".row-list", "Ring the bank");
  await app.sees(FOOT, "1 record");
});

test("an answer shows its filter as chips, and a word that was not used gives no total", async ({
  home,
  open,
}) => {
  await drinkCoffee(home);
  const app = await open("t");
  await app.press("/");
  await app.write("how much did I spend on coffee in december 2024");
  await app.sees(".answer", "$93.00");
  await app.inspect("ask-chips");
  await app.write(" on weekends");
  await app.sees(".answer", "“weekends” was not understood");
  await app.page
    .getByRole("combobox", { name: "Search" })
    .fill("how much did I spend on coffee in december 2024");
  await app.page.getByRole("button", { name: "Remove December 2024" }).click();
  await app.sees(FOOT, "40 records Spending -$120.00");
});

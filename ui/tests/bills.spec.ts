// A bill's card, its grid and its page.

import { NAMES, addNames, cell, goDark, newBill } from "./support/bills";
import { expect, test } from "./support/fixtures";

const LEFT = ".bill-grid tfoot";

test("a split is one card that shows who paid and each share", async ({ home, open }) => {
  const app = await open("i");
  await app.press("c");
  await app.write("paid 90 for dinner, split with Ana and Raj");
  await app.sees(".live-items", "Bill Dinner · $90.00 Today · You paid · Your share $30.00");
  await app.press("Enter Escape");
  await app.sees(".card .bill-table", "You $90.00 $30.00 Ana $30.00 Raj $30.00");
  await app.counts(".card", 1);
  await app.inspect("bill-card");

  await app.press("Enter");
  await addNames(app, "except Raj");
  await app.sees(".bill-grid tbody", "You $45.00 Ana new $45.00 Raj");
  await app.inspect("bill-card-editing");
  await app.press("Enter");
  await app.sees("[role=status]", "Added to your ledger");
  expect(await home.listed("bills", "shares")).toEqual([{ me: "45.00", Ana: "45.00" }]);
});

test("a split that was not understood opens the grid, and leaves the keys to the inbox", async ({
  home,
  open,
}) => {
  await home.capture("buy milk");
  await home.capture("paid 90 for dinner, split 33.3/66.7 with Ana");
  const app = await open("i");
  await app.sees(".bill-question", "Who shares it, and how?");
  await app.press("j");
  await app.counts(".bill-grid", 0);
  await app.press("k a");
  await app.counts(`${NAMES}:focus`, 1);
  await app.press("Tab ArrowRight Tab Tab Tab Tab");
  await app.write("60");
  await app.press("ArrowDown");
  await app.enter("30");
  await app.sees(LEFT, "$0.00 $9.00");
  await app.sees(".bill-grid [role=alert]", "81.00");
  await app.inspect("bill-question");
  await app.press("Backspace Backspace");
  await app.enter("40");
  await app.sees(".bill-table", "You $90.00 60% $54.00 Ana 40% $36.00");
  await app.counts(".bill-grid", 0);
  await app.press("a");
  await app.sees("[role=status]", "Accepted");
  expect(await home.balances()).toEqual(["36.00"]);
});

test("an expense becomes a bill, and bad input is explained and stays", async ({ home, open }) => {
  await home.record("dinner 90");
  const [id] = await home.listed("transactions", "id");
  const app = await open("m ] Enter");
  await app.sees(".review-bar", "Split");
  await app.press("s");
  await app.counts(`${NAMES}:focus`, 1);
  await app.enter("Kim and Kim");
  await app.sees(".names-box [role=alert]", "Kim");
  await expect(app.first(NAMES)).toHaveValue("Kim and Kim");

  await app.press("Control+a");
  await addNames(app, "Kim 60 and Lee 40");
  await app.sees(LEFT, "$0.00 $10.00 over");
  await app.press("Enter");
  await app.sees(".bill-grid [role=alert]", "come to 100.00 USD");
  await expect(cell(app, "Share", "Kim")).toHaveValue("60.00");
  await app.inspect("bill-unbalanced");
  await cell(app, "Share", "Kim").fill("120%");
  await app.sees(".bill-grid .doubt", "100");
  await cell(app, "Share", "Kim").fill("lots");
  await app.sees(".bill-grid .doubt", "cannot be read as shares");

  await addNames(app, "me, Kim 2x and Lee");
  await app.sees(".bill-grid tbody", "You x $22.50 Kim new x $45.00 Lee new x $22.50");
  await app.counts("[role=alert]", 0);
  await goDark(app);
  await app.resize(480, 720);
  await app.first(LEFT).scrollIntoViewIfNeeded();
  await app.inspect("bill-grid-narrow-dark");
  await app.press("Enter");
  await app.sees(".bill-table", "You $90.00 $22.50 Kim 2x $45.00 Lee $22.50");
  expect(await home.listed("bills", "id")).toEqual([id]);
});

test("a corrected total keeps the percents, and a share leads back to its bill", async ({ home, open }) => {
  await home.json("add", "bill", "title=boat", "amount=€100", "shares=me 60%, Ana 40%", "thread=Lisbon");
  await home.record("Ana paid me back €10");
  const app = await open("m ]");
  await app.page.getByRole("option", { name: /^Boat/ }).click();
  await app.sees(".record", "DEBTS FROM IT Ana owes you €30.00 left");
  await app.inspect("bill-page");
  await app.press("Enter");
  await app.write("200");
  await app.sees(".bill-grid tbody", "€120.00");
  await app.press("Enter");
  await app.sees(".bill-table", "You €200.00 60% €120.00 Ana 40% €80.00");

  await app.click("[data-look=shares] button");
  await app.sees(".record h2", "Ana owes you €70.00");
  await app.inspect("share-page");
  await app.click(".part:has-text('Its bill') button");
  await app.sees(".record h2", "Boat · €200.00");
  await app.press("t");
  await app.sees(".plan", "Ana pays you");
  await app.press("/");
  await app.write("boat");
  await app.sees(".sheet [role=option]", "Boat · €200.00");
});

test("names that are still in the box are saved with the bill", async ({ home, open }) => {
  const app = await open("m ]");
  await app.press("n");
  await app.first(".sheet select").selectOption("Bill to split");
  await app.inspect("bill-empty");
  await app.page.getByRole("textbox", { name: "Title" }).fill("taxi");
  await app.page.getByLabel("Total").fill("30");
  await app.first(NAMES).fill("Kim and Lee");
  await app.click(".sheet .primary");
  await app.sees(".bill-table", "You $30.00 $10.00 Kim $10.00 Lee $10.00");
  expect(await home.balances()).toEqual(["10.00", "10.00"]);
});

test("a debt between two others is added, edited, and made from a draft", async ({ home, open }) => {
  const app = await open("m ]");
  await app.press("n");
  await app.first(".sheet select").selectOption("Debt between others");
  await app.page.getByRole("textbox", { name: "Amount", exact: true }).fill("25");
  await app.page.getByRole("combobox", { name: "Who owes" }).fill("Dev");
  await app.press("Enter");
  await app.sees("[data-field=to] [role=alert]", "one person");
  await app.inspect("debt-between-others");
  await app.enter("Ana");
  await app.sees(".record h2", "Dev owes Ana $25.00");
  expect(await app.text(".review-bar")).not.toContain("Repay");
  await app.press("Enter");
  await app.enter("30");
  await app.sees(".row-list", "Dev owes Ana $30.00");
  await app.sees(".dock", "No money is owed between you.");
  await app.inspect("debt-between-others-page");

  await home.capture("Dev paid me back 10");
  await app.press("g i");
  await app.sees(".card", "Dev paid you back");
  await app.press("Enter");
  await app.first(".card select").selectOption("Repayment between others");
  await app.first("[data-field=from] input").fill("Dev");
  await app.first("[data-field=to] input").fill("Ana");
  await app.press("Enter");
  await app.sees("[role=status]", "Added to your ledger");
  await app.press("g m");
  await app.sees(".row-list", "Dev paid Ana $10.00");
  expect(await home.balances()).toEqual([]);
});

test("a bill added with a repeat keeps its split, and goes to the inbox when due", async ({ home, open }) => {
  const app = await open("m ]");
  await newBill(app, "rent", "900");
  await addNames(app, "me 60%, Ana 40%");
  await app.page.getByLabel("Repeats").fill("every day");
  await expect(app.page.getByLabel("Put it in the inbox when it falls due")).toBeChecked();
  await app.inspect("bill-repeating");
  await app.press("Enter");
  await app.sees(".record", "When due Goes to the inbox");
  await app.sees(".bill-table", "Ana 40% $360.00");
  await app.inspect("repeating-payment");
  await app.press("g i");
  await app.sees(".card .bill-table", "You $900.00 60% $540.00");
  expect(await home.listed("actions", "drafts_itself")).toEqual([true]);
});

test("a repeating payment is given a direction, then a split", async ({ home, open }) => {
  await home.record("pay internet 60 every month");
  const app = await open("a");
  await app.sees(".record h2", "internet");
  await app.press("Enter");
  await app.page.getByLabel("Which way").selectOption("You receive it");
  await app.page.getByLabel("Put it in the inbox when it falls due").check();
  await app.inspect("payment-form");
  await app.click(".form .primary");
  await app.sees(".facts", "Which way You receive it");
  expect(await home.listed("actions", "drafts_itself")).toEqual([true]);

  await app.press("Enter");
  await app.page.getByLabel("Which way").selectOption("As its title says");
  await app.click(".form .primary");
  await app.counts(".form", 0);
  expect(await home.listed("actions", "direction")).toEqual([null]);

  await app.press("Enter");
  await app.page.getByLabel("Split it with others").check();
  await addNames(app, "Tom");
  await cell(app, "Paid", "Tom").check();
  await cell(app, "Paid", "You").uncheck();
  await app.click(".form .primary");
  await app.sees(".bill-table", "You $30.00 Tom $60.00 $30.00");
  expect(await home.listed("actions", "paid")).toEqual([{ Tom: "60.00" }]);
});

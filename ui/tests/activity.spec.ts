// Money's table, and what the ledger does with the rows of a bank.

import type { App } from "./support/app";
import { goDark } from "./support/bills";
import { ZONE } from "./support/environment";
import { expect, test } from "./support/fixtures";
import type { Home } from "./support/home";

const ROWS = ".row-list";
const FOOT = ".activity-foot";
const STATUS = "[role=status]";

const row = (app: App, title: string) =>
  app.page.getByRole("option", { name: new RegExp(`^${title}`) }).first();

/** Types the start of a name, and takes what the box offers. */
async function filter(app: App, typed: string, option: string) {
  await app.page.getByRole("combobox", { name: "Filter" }).fill(typed);
  await app.page.getByRole("search").getByRole("option", { name: option }).first().click();
}

/** One payment a day to `payee`, from the start of 2024. */
function payments(payee: string, count: number): string[] {
  return Array.from({ length: count }, (_, at) => {
    const day = new Date(Date.UTC(2024, 0, at + 1)).toISOString().slice(0, 10);
    return `${day},${payee},-2.50`;
  });
}

async function importRows(home: Home, account: string, lines: string[]) {
  const file = home.writeFile(`${account}.csv`, ["Date,Description,Amount", ...lines, ""].join("\n"));
  const { id } = await home.json<{ id: string }>(
    "import",
    file,
    "--account",
    account,
    "--spending",
    "negative",
  );
  await home.json("accept", id);
}

const spend = (home: Home, ...fields: string[]) =>
  home.json("add", "transaction", "direction=out", ...fields);

async function everyKind(home: Home) {
  await home.json(
    "add",
    "transaction",
    "direction=in",
    "title=salary",
    "amount=2000",
    "date=2024-03-01",
    "account=Current",
  );
  await spend(
    home,
    "title=market",
    "amount=42.10",
    "date=2024-03-02",
    "category=Groceries",
    "account=Current",
  );
  await spend(
    home,
    "title=card payment",
    "amount=300",
    "date=2024-03-03",
    "account=Current",
    "other_account=Visa",
  );
  await home.json(
    "add",
    "bill",
    "title=boat",
    "amount=€100",
    "shares=me, Ana",
    "thread=Lisbon",
    "date=2024-03-04",
  );
  await home.record("lent Sam 50");
}

async function count(home: Home, key: string, value: string) {
  return (await home.listed("transactions", key)).filter((own) => own === value).length;
}

test("the table tells the kinds apart, and sorts, filters and totals them", async ({ home, open }) => {
  await everyKind(home);
  const app = await open("m ]");
  await app.sees(ROWS, "Salary");
  await expect(row(app, "Salary")).toContainText(/Income.*Current.*\+\$2,000\.00/);
  await expect(row(app, "Market")).toContainText(/Expense.*Groceries.*-\$42\.10/);
  await expect(row(app, "Card payment")).toContainText(/Transfer.*Current → Visa.*-\$300\.00/);
  await expect(row(app, "Boat")).toContainText(/Your share of €100\.00.*Bill.*Lisbon.*-€50\.00/);
  await expect(row(app, "Sam owes you")).toContainText(/Debt.*-\$50\.00/);
  await app.sees(FOOT, "5 records");
  await app.sees(FOOT, "Spending -€50.00 -$42.10 Income +$2,000.00 Debts -$50.00");
  await app.inspect("activity-table");

  await app.click("[aria-label='Sort by amount']");
  await expect(app.first(".row")).toContainText("Salary");
  await app.click("[aria-label='Amount, sorted falling']");
  await expect(app.first(".row")).toContainText("Market");

  await filter(app, "vi", "Visa");
  await app.sees(FOOT, "1 record Clear the filters Transfers +$300.00");
  await filter(app, "inc", "Income");
  await app.sees("main", "Nothing fits these filters.");
  await app.inspect("activity-nothing-fits");
  await app.click(`${FOOT} .link`);
  await app.press("f");
  await app.enter("in:2024-03-02..2024-03-03");
  await app.sees(".filter-chip", "Mar 2");
  await app.sees(FOOT, "2 records");
  await filter(app, "category:", "None");
  await app.sees(FOOT, "1 record");
  await app.inspect("activity-filtered");
});

test("a row opens its record, and a link opens one that the filter hides", async ({ home, open }) => {
  await everyKind(home);
  const app = await open("m ]");
  await app.sees(ROWS, "Boat");
  await app.press("j j");
  await app.counts(".record", 0);
  await app.press("Enter");
  await app.sees(".facts", "Account Current To account Visa");
  await app.inspect("activity-open");
  await app.press("j");
  await app.sees(".record h2", "Market");
  await app.press("Escape");
  await app.counts(".record", 0);
  await row(app, "Salary").click();
  await app.sees(".record h2", "Salary");

  await app.press("f");
  await app.enter("42.10");
  await app.sees(FOOT, "1 record");
  await app.press("/");
  await app.write("boat");
  await app.page.getByRole("option", { name: "Boat · €100.00" }).first().click();
  await app.sees(".record h2", "Boat");
  await app.click("[aria-label^='Close the record']");
  await app.click(`${FOOT} .link`);

  await goDark(app);
  await app.resize(700, 720);
  await app.inspect("activity-narrow-dark");
  await row(app, "Market").click();
  await app.inspect("activity-open-narrow-dark");
  await app.press("Shift+X");
  await app.sees(FOOT, "5 of 5 selected");
  await app.inspect("activity-selected-narrow-dark");
});

test("24 records are recategorised in five actions, and one undo takes it back", async ({ home, open }) => {
  await importRows(home, "Current", [
    ...payments("SQ *BRAMBLE & CO 0412", 24),
    ...payments("ZORBLAT LTD", 6),
  ]);
  const app = await open("m ]");
  await app.sees(FOOT, "30 records");
  const before = await home.listed("transactions", "category");

  await app.page.getByRole("combobox", { name: "Filter" }).click();
  await app.write("bramble");
  await app.sees(FOOT, "24 records");
  await app.page.getByLabel("Select all").click();
  await app.page.getByRole("button", { name: "Set category" }).click();
  await app.inspect("activity-set-category");
  await app.page.getByRole("dialog").getByRole("option", { name: "Groceries" }).click();

  await app.sees(STATUS, "24");
  expect(await count(home, "category", "Groceries")).toBe(24);
  await app.press("z");
  await app.sees(STATUS, "Undid");
  expect(await home.listed("transactions", "category")).toEqual(before);
});

test("selecting all reaches rows that are not paged in, and a range is selected with Shift", async ({
  home,
  open,
}) => {
  await importRows(home, "Current", payments("ZORBLAT LTD", 130));
  const app = await open("m ]");
  await app.sees(FOOT, "130 records Spending -$325.00");
  await app.press("Shift+X");
  await app.sees(FOOT, "130 of 130 selected");
  await app.answer("t", "Move");
  expect(await count(home, "thread", "Move")).toBe(130);

  await app.page.locator(".row .select-cell").nth(1).click();
  await app.page
    .locator(".row")
    .nth(4)
    .click({ modifiers: ["Shift"] });
  await app.press("Shift+J");
  await app.sees(FOOT, "5 of 130 selected");
  await app.inspect("activity-selected");
  await app.answer("a", "Cash");
  expect(await count(home, "account", "Cash")).toBe(5);
  await app.press("x");
  await app.answer("p", "Ana");
  await app.sees(ROWS, "Ana");
  await app.press("x Shift+K #");
  await app.sees(FOOT, "128 records");
});

test("a corrected row offers the same for those like it, and a lesson", async ({ home, open }) => {
  await importRows(home, "Current", payments("SQ *BRAMBLE & CO 0412", 28));
  const app = await open("m ]");
  await app.sees(ROWS, "Bramble & Co");
  await app.press("Enter Enter");
  await app.page.getByRole("textbox", { name: "Title" }).fill("Bramble Bakery");
  await app.first("[data-field=category] input").fill("Treats");
  await app.press("Enter");
  await app.sees(".like-it", "Apply to the 27 like it");
  await app.inspect("like-it");
  await app.press("Shift+A");
  await app.sees(STATUS, "Changed 27 rows");
  await app.counts(".like-it", 0);
  expect(await count(home, "category", "Treats")).toBe(28);

  await app.press("Enter");
  await app.click(".form button:text-is('More fields')");
  await app.page.getByLabel("Counts as").selectOption("A transfer");
  await app.page.getByRole("combobox", { name: "To account" }).fill("Savings");
  await app.press("Enter");
  await app.click(".like-it .primary");
  await app.sees(ROWS, "Current → Savings");
  await app.press("g s");
  await app.sees(".lessons", "“bramble & co” in a bank file is called");
  await app.sees(".lessons", "is a transfer with the account");
  await app.first(".lessons").scrollIntoViewIfNeeded();
  await app.inspect("bank-lessons");
});

test("a purchase is divided among categories", async ({ home, open }) => {
  await spend(home, "title=market", "amount=60", "category=Groceries");
  const app = await open("m ]");
  await app.sees(ROWS, "Market");
  await app.press("Enter d");
  await app.sees(".category-parts", "$60.00 is left to divide. It stays in Groceries.");
  await app.write("Household");
  await app.page.getByLabel("Amount of part 1").fill("12.50");
  await app.page.getByRole("combobox", { name: "Category of part 2" }).fill("Gifts");
  await app.press("Tab");
  await app.enter("50");
  await app.sees(".category-parts", "The parts are $2.50 over the amount.");
  await app.counts(".form [role=alert]", 1);
  await app.inspect("parts-over");
  await app.page.getByLabel("Amount of part 2").fill("47.50");
  await app.sees(".category-parts", "Nothing is left to divide.");
  await app.page.getByLabel("Amount of part 2").fill("20");
  await app.sees(".category-parts", "$27.50 is left");
  await app.press("Enter");
  await app.sees(".facts", "Category Groceries Of which Household $12.50, Gifts $20.00");

  await app.press("d");
  await app.click("[aria-label='Remove part 1']");
  await app.click(".form .primary");
  await app.sees(".facts", "Of which Gifts $20.00");
  await filter(app, "gif", "Gifts");
  await expect(row(app, "Market")).toContainText(/Part of \$60\.00.*-\$20\.00/);
});

test("a flag joins two records of one payment, which shows both sources and can be unjoined", async ({
  home,
  open,
}) => {
  await importRows(home, "Current", ["2024-03-02,SQ *BRAMBLE & CO 0412,-18.40"]);
  await spend(home, "title=birthday cake", "amount=18.40", "date=2024-03-01");
  const app = await open("f");
  await app.sees(".record h2", "the same payment");
  expect(await app.text(".review-bar")).not.toContain("Keep both");
  await app.inspect("flag-same-payment");
  await app.press("1");
  await app.sees("main", "Nothing is flagged");

  await app.press("g m ]");
  await app.sees(FOOT, "1 record Spending -$18.40");
  await app.press("Enter");
  await app.sees(".why", "SQ *BRAMBLE & CO 0412");
  await app.inspect("joined");
  await app.press("u");
  await app.sees(FOOT, "2 records Spending -$36.80");
});

test("two selected records are joined as one payment, when one is from a bank", async ({ home, open }) => {
  await importRows(home, "Current", ["2024-03-20,ZORBLAT LTD,-18.40"]);
  await spend(home, "title=Candles", "amount=18.40", "date=2024-03-02");
  await spend(home, "title=Matches", "amount=2", "date=2024-03-01");
  const app = await open("m ]");
  await app.sees(FOOT, "3 records");
  await app.press("j x");
  await app.sees(FOOT, "1 of 3 selected");
  expect(await app.text(FOOT)).not.toContain("Join");
  await app.press("j x m");
  await app.sees(STATUS, "bank");
  await app.sees(FOOT, "2 of 3 selected");
  await app.press("x Home x");
  await app.sees(FOOT, "Join as one payment");
  await app.inspect("activity-two-selected");
  await app.press("m");
  await app.sees(STATUS, "Joined two records of “Candles”");
  await app.sees(FOOT, "2 records Spending -$20.40");
  await app.press("z");
  await app.sees(FOOT, "3 records");
});

test("a friend's payment is flagged as the repayment of their debt", async ({ home, open }) => {
  await importRows(home, "Current", ["2024-03-05,FROM ANA SILVA,25.00", "2024-03-06,ZORBLAT LTD,-3.00"]);
  await home.json(
    "add",
    "obligation",
    "direction=owed_to_me",
    "title=tickets",
    "people=Ana Silva",
    "amount=25",
    "incurred=2024-03-01",
  );
  const app = await open("f");
  await app.page.getByRole("option", { name: /a repayment from Ana/ }).click();
  await app.inspect("flag-may-repay");
  await app.press("1");
  await expect.poll(() => home.balances()).toEqual([]);
});

test("a typed expense that the bank has told of says so, and can be another payment", async ({
  home,
  open,
}) => {
  const today = new Date().toLocaleDateString("sv", { timeZone: ZONE });
  await importRows(home, "Current", [`${today},SQ *BRAMBLE & CO 0412,-18.40`]);
  await home.capture("groceries 18.40");
  const app = await open("i");
  await app.sees(".card-flag", "Matches another payment");
  await app.inspect("card-same-payment");
  await app.page.getByRole("button", { name: "It is another payment" }).click();
  await app.counts(".card-flag", 0);
  await app.press("a");
  await app.sees(STATUS, "Accepted");
  expect(await home.listed("transactions", "amount")).toEqual(["18.40", "18.40"]);
});

test("an expense's card says what it leaves of its budget", async ({ home, open }) => {
  await home.json("add", "budget", "category=Groceries", "amount=100");
  await home.capture("groceries 42.10");
  const app = await open("i");
  await app.sees(".card", "Leaves $57.90 of the Groceries budget this month.");
  await app.inspect("budget-left");
  await app.press("a");
  await app.sees(STATUS, "Accepted");
  await home.capture("groceries 60");
  await app.sees(".card", "Goes $2.10 over the Groceries budget this month.");
});

test("the form adds an account that is owed on, and a budget", async ({ home, open }) => {
  const app = await open("m ]");
  await app.press("n");
  await app.first(".sheet select").selectOption("Account");
  await app.page.getByLabel("Name").fill("Visa");
  await app.page.getByLabel("Type").selectOption("Card");
  await app.page.getByLabel("Currency").fill("EUR");
  await app.page.getByLabel("Opening balance").fill("-120.50");
  await app.inspect("account-form");
  await app.press("Enter");
  await app.sees(STATUS, "Added");
  expect(await home.json("accounts")).toMatchObject([
    { account: "Visa", balance: "-120.50", currency: "EUR" },
  ]);

  await app.press("g i g m g m ] n");
  await app.first(".sheet select").selectOption("Budget");
  await app.first("[data-field=category] input").fill("Groceries");
  await app.page.getByLabel("Limit").fill("300");
  await app.page.getByLabel("From the month").fill("March 2024");
  await app.inspect("budget-form");
  await app.press("Enter");
  await app.counts(".sheet", 0);
  expect(await home.json("budgets")).toMatchObject([{ category: "Groceries", limit: "300.00" }]);
});
